/** Keeps Outline and breadcrumbs true to a plan that changed while its text did not. */
import * as vscode from "vscode";
import type { Plan } from "../protocol";
import type { Plans } from "./plans";

const shapeOf = (plan: Plan | null) => JSON.stringify(plan?.sections);

export function refreshOutline(plans: Plans): vscode.Disposable {
  const seen = new WeakMap<vscode.TextDocument, { plan: Plan | null; version: number }>();
  return plans.onChanged(() => {
    for (const { document } of vscode.window.visibleTextEditors) {
      const [plan, before] = [plans.forDocument(document), seen.get(document)];
      if (plan === undefined || plan === before?.plan) continue;
      seen.set(document, { plan, version: document.version });
      // After an edit VS Code asks by itself, and a needless refresh makes the Outline blink.
      const edited = before?.plan && before.version !== document.version;
      if (!before || edited || shapeOf(plan) === shapeOf(before.plan)) continue;
      // No API asks for symbols anew, but VS Code drops those it has when the providers change.
      vscode.languages
        .registerDocumentSymbolProvider(document.languageId, { provideDocumentSymbols: () => [] })
        .dispose();
    }
  });
}
