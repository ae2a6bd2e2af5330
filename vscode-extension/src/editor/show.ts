/** Where sources are shown: in a column of text, with the panels beside it. */
import * as vscode from "vscode";

function textColumn(uri: vscode.Uri): vscode.ViewColumn {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const holdsIt = ({ input }: vscode.Tab) =>
    input instanceof vscode.TabInputText && input.uri.toString() === uri.toString();
  const groups = [activeTabGroup, ...all];
  const group =
    groups.find(({ tabs }) => tabs.some(holdsIt)) ??
    groups.find(({ activeTab }) => !(activeTab?.input instanceof vscode.TabInputWebview));
  return group?.viewColumn ?? (all.length > 1 ? vscode.ViewColumn.One : vscode.ViewColumn.Beside);
}

/** Shows a file without covering the page view or the payload preview. */
export function showText(
  uri: string,
  options: vscode.TextDocumentShowOptions = {},
): Thenable<vscode.TextEditor> {
  const file = vscode.Uri.parse(uri);
  return vscode.window.showTextDocument(file, { viewColumn: textColumn(file), ...options });
}

const wrapped = new WeakSet<vscode.TextDocument>();

/** VS Code draws only the start of a very long line, as of minified HTML, unless it wraps. */
export async function wrapIfUndrawn({ document, selection }: vscode.TextEditor): Promise<void> {
  const settings = vscode.workspace.getConfiguration("editor", document);
  const drawn = settings.get("stopRenderingLineAfter", 10_000);
  const isBeyond =
    drawn >= 0 && Math.max(selection.start.character, selection.end.character) > drawn;
  if (!isBeyond || settings.get("wordWrap") !== "off" || wrapped.has(document)) return;
  wrapped.add(document);
  await vscode.commands.executeCommand("editor.action.toggleWordWrap");
}

export function nameOf(uri: string): string {
  return vscode.Uri.parse(uri).path.replace(/^.*\//, "");
}
