/** Keeps a reading view's text as it was extracted. */
import * as vscode from "vscode";
import { flash } from "../notices";

export const isReadingView = ({ uri }: { uri: vscode.Uri }) => uri.path.endsWith(".okftext");

let strayKey = false;

/** Whether typing was reverted since the last call. Then Ctrl+Z is meant for it, not for a fix. */
export function takeStrayKey(): boolean {
  const was = strayKey;
  strayKey = false;
  return was;
}

/** Marking the editor read-only would take its light bulb and Ctrl+. away, so edits are reverted. */
export function revertEdits(): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(async ({ document }) => {
    const typedIn = document === vscode.window.activeTextEditor?.document;
    if (!isReadingView(document) || !document.isDirty || !typedIn) return;
    strayKey = true;
    await vscode.commands.executeCommand("workbench.action.files.revert");
    flash("A reading view can't be edited. Right-click > Segmentation changes its cuts.");
  });
}
