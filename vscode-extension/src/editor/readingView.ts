/** Keeps a reading view's text as it was extracted. */
import * as vscode from "vscode";
import { flash } from "../notices";

export const isReadingView = ({ uri }: { uri: vscode.Uri }) => uri.path.endsWith(".okftext");

/** Marking the editor read-only would take its light bulb and Ctrl+. away, so edits are reverted. */
export function revertEdits(): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(async ({ document }) => {
    const typedIn = document === vscode.window.activeTextEditor?.document;
    if (!isReadingView(document) || !document.isDirty || !typedIn) return;
    await vscode.commands.executeCommand("workbench.action.files.revert");
    flash("A reading view can't be edited. Right-click > Segmentation changes its cuts.");
  });
}
