/** Fixes from keys, menus, lenses and the page view, each reported in the status bar. */
import * as vscode from "vscode";
import { command, flash, report, setContext } from "../notices";
import type { PageView } from "../panels/pageView";
import type { Action, Commands, Fix } from "../protocol";
import type { Server } from "../server/connection";
import { inert } from "../words";
import { type Shown, sectionAtCursor } from "./plans";
import { takeStrayKey } from "./readingView";

/** What the page view's menu says of the line under the pointer. */
interface Clicked {
  source: string;
  version: string;
  line: number;
  /** Set instead of the others by the page view's toolbar, which acts at the cursor. */
  toolbar: boolean;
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
const ON_A_SECTION: Action[] = ["merge", "promote", "demote"];

export async function fix(server: Server, request: Fix): Promise<void> {
  const { applied, unchanged } = await server.call("okf.fix", request);
  flash(`${unchanged ? "Nothing changed" : "Done"}: ${applied}`);
  takeStrayKey();
  setContext("fixed", true);
}

export async function retrace(
  server: Server,
  step: "undo" | "redo",
  request: Commands["okf.undo"][0],
): Promise<void> {
  const { done, label } = await server.call(`okf.${step}`, request);
  const verb = step === "undo" ? "Undone" : "Redone";
  flash(done ? `${verb}: ${label ?? "the last fix"}` : `No fix to ${step}`);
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
  return { ...at, end_line: end.line, end_character: end.character };
}

/** The line that an action changes: the cursor's, or the heading of the cursor's section. */
function changedLine(shown: Shown, action: Action): number {
  const heading = ON_A_SECTION.includes(action) ? sectionAtCursor(shown) : undefined;
  return (heading ?? shown.editor.selection.start).line;
}

/** `source` gives the source that a key or menu acts on. */
export function fixing(server: Server, pages: PageView, source: () => Shown): vscode.Disposable[] {
  async function place(action: Action, clicked?: Partial<Clicked>): Promise<Omit<Fix, "action">> {
    if (clicked?.source)
      return { uri: clicked.source, line: clicked.line, version: clicked.version };
    const shown = source();
    const { editor, plan } = shown;
    // Someone who looks at the pages may have scrolled them far from the cursor.
    const fromPages = action !== "all" && (clicked?.toolbar || pages.focused);
    if (fromPages && !(await pages.bringIntoView(changedLine(shown, action)))) {
      flash("Nothing was changed, since its line was off the screen. Here it is: choose again.");
      throw new vscode.CancellationError();
    }
    return { uri: plan.uri, ...selected(editor.selection, action) };
  }

  return [
    ...Object.entries(ACTIONS).map(([name, action]) =>
      command(name, async (clicked?: Partial<Clicked>) =>
        fix(server, { action, ...(await place(action, clicked)) }),
      ),
    ),
    command("undo", (key?: { usualKey?: boolean }) =>
      takeStrayKey() && key?.usualKey
        ? flash("Your typing is gone already. Undo again to take back the last fix.")
        : retrace(server, "undo", { uri: source().plan.uri }),
    ),
    command("redo", () => retrace(server, "redo", { uri: source().plan.uri })),
  ];
}
