/** Keeps Outline and breadcrumbs true to a plan that changed while its text did not. */
import * as vscode from "vscode";
import type { Server } from "../server/connection";

export function refreshOutline(server: Server): vscode.Disposable {
  return server.onPlanChanged(({ uri }) => {
    const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri);
    if (!document) return;
    // No API asks for symbols anew, but VS Code drops those it has when the providers change.
    vscode.languages
      .registerDocumentSymbolProvider(document.languageId, { provideDocumentSymbols: () => [] })
      .dispose();
  });
}
