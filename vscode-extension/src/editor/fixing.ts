/** Fixes from keys, menus, lenses and the page view, each reported in the status bar. */
import * as vscode from "vscode";
import { command, flash, setContext } from "../notices";
import type { Action, Commands, Fix } from "../protocol";
import type { Server } from "../server/connection";
import type { Shown } from "./plans";
import { showText } from "./show";

const ACTIONS: Record<string, Action> = {
  split: "split",
  merge: "merge",
  promote: "promote",
  demote: "demote",
  setAside: "set-aside",
  keep: "keep",
  fixAll: "all",
};

export async function fix(server: Server, request: Fix): Promise<void> {
  flash((await server.call("okf.fix", request)).applied);
  setContext("fixed", true);
}

export async function retrace(
  server: Server,
  step: "undo" | "redo",
  request: Commands["okf.undo"][0],
): Promise<void> {
  const { done } = await server.call(`okf.${step}`, request);
  flash(done ? `Fix ${step}ne` : `No fix to ${step}`);
}

function selected({ start, end }: vscode.Selection, action: Action): Partial<Fix> {
  if (action === "all") return {};
  const at = { line: start.line, character: start.character };
  if (action !== "set-aside" && action !== "keep") return at;
  // Selecting whole lines leaves the cursor at the start of the next one.
  return { ...at, end_line: end.character === 0 ? Math.max(start.line, end.line - 1) : end.line };
}

/** `current` gives the source that a key or menu acts on. */
export function fixing(server: Server, current: () => Shown | undefined): vscode.Disposable[] {
  const inSource = (name: string, run: (shown: Shown, clicked?: { line?: number }) => unknown) =>
    command(name, (clicked?: { line?: number }) => {
      const shown = current();
      if (!shown) throw new Error("Open a source with Inspect Segmentation first.");
      return run(shown, clicked);
    });

  const goToFinding =
    (move: string) =>
    async ({ editor, plan }: Shown) => {
      const findings = vscode.languages.getDiagnostics(editor.document.uri);
      if (findings.every(({ severity }) => severity === vscode.DiagnosticSeverity.Hint)) {
        return flash("No findings in this source");
      }
      await showText(plan.uri);
      await vscode.commands.executeCommand(`editor.action.marker.${move}`);
    };

  return [
    ...Object.entries(ACTIONS).map(([name, action]) =>
      inSource(name, ({ editor, plan }, clicked) => {
        // The page view's menu names its line. All else means the selection.
        const line = clicked?.line;
        const place = line === undefined ? selected(editor.selection, action) : { line };
        return fix(server, { uri: plan.uri, action, ...place });
      }),
    ),
    inSource("undo", ({ plan }) => retrace(server, "undo", { uri: plan.uri })),
    inSource("redo", ({ plan }) => retrace(server, "redo", { uri: plan.uri })),
    inSource("nextFinding", goToFinding("next")),
    inSource("previousFinding", goToFinding("prev")),
  ];
}
