/** Ends a go-to-definition from a concept with the lines highlighted on their page. */
import * as vscode from "vscode";
import { report, setting } from "../notices";
import type { PageView } from "../panels/pageView";
import type { Server } from "../server/connection";
import type { Plans } from "./plans";

export function highlightDefinitions(
  server: Server,
  plans: Plans,
  pages: PageView,
): vscode.Disposable[] {
  // Ctrl+hover and Peek ask for definitions too, so an answer counts once the cursor lands on it.
  let last:
    | { from: { uri: string; line: number }; uri: string; start: vscode.Position }
    | undefined;

  server.middleware.provideDefinition = async (document, position, token, next) => {
    const answer = await next(document, position, token);
    const [first] = [answer ?? []].flat();
    if (first) {
      const [uri, range] =
        "targetUri" in first
          ? [first.targetUri, first.targetSelectionRange ?? first.targetRange]
          : [first.uri, first.range];
      const from = { uri: document.uri.toString(), line: position.line };
      last = { from, uri: uri.toString(), start: range.start };
    }
    return answer;
  };

  async function arrive(editor: vscode.TextEditor | undefined): Promise<void> {
    if (!last || editor?.document.uri.toString() !== last.uri) return;
    if (editor.selection.start.line !== last.start.line) return;
    const { from } = last;
    last = undefined;
    const shown = await plans.awaited(editor);
    if (!shown?.plan.pages.length || !(pages.open || setting("openPages"))) return;
    const origin = await server.call("okf.provenance", from);
    pages.show(shown, origin?.boxes);
  }

  return [
    vscode.window.onDidChangeActiveTextEditor((editor) => arrive(editor).catch(report)),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) =>
      arrive(textEditor).catch(report),
    ),
  ];
}
