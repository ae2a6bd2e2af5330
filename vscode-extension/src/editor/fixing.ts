/** Fixes from keys, menus, lenses and the page view, each reported in the status bar. */
import * as vscode from "vscode";
import { command, flash, report, setContext } from "../notices";
import type { Action, Commands, Fix } from "../protocol";
import type { Server } from "../server/connection";
import { inert } from "../words";
import type { Shown } from "./plans";
import { showText } from "./show";

/** What the page view's menu says of the line under the pointer. */
interface Clicked {
  source: string;
  version: string;
  line: number;
}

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
  const { applied } = await server.call("okf.fix", request);
  flash(`Done: ${applied}`);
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

/** The server stores a title at once, since it can't tell a preview from the real thing. */
export function announceRetitling(server: Server): void {
  server.middleware.provideRenameEdits = async (document, position, title, token, next) => {
    const edit = await next(document, position, title, token);
    if (!edit) return edit;
    const message = `Stored the title “${title}” with the source's fixes, even if this was a preview.`;
    void Promise.resolve(vscode.window.showInformationMessage(inert(message), "Undo"))
      .then((undo) =>
        undo ? retrace(server, "undo", { uri: document.uri.toString() }) : undefined,
      )
      .catch(report);
    return edit;
  };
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
  function source(): Shown {
    const shown = current();
    if (!shown) throw new Error("Open a source with Inspect Segmentation first.");
    return shown;
  }

  async function goToFinding(move: "next" | "prev"): Promise<void> {
    const { editor, plan } = source();
    const findings = vscode.languages.getDiagnostics(editor.document.uri);
    if (findings.every(({ severity }) => severity === vscode.DiagnosticSeverity.Hint)) {
      return flash("No findings to go to");
    }
    await showText(plan.uri);
    await vscode.commands.executeCommand(`editor.action.marker.${move}`);
  }

  function place(action: Action, clicked?: Partial<Clicked>): Omit<Fix, "action"> {
    if (clicked?.source)
      return { uri: clicked.source, line: clicked.line, version: clicked.version };
    const { editor, plan } = source();
    return { uri: plan.uri, ...selected(editor.selection, action) };
  }

  return [
    ...Object.entries(ACTIONS).map(([name, action]) =>
      command(name, (clicked?: Partial<Clicked>) =>
        fix(server, { action, ...place(action, clicked) }),
      ),
    ),
    command("undo", () => retrace(server, "undo", { uri: source().plan.uri })),
    command("redo", () => retrace(server, "redo", { uri: source().plan.uri })),
    command("nextFinding", () => goToFinding("next")),
    command("previousFinding", () => goToFinding("prev")),
  ];
}
