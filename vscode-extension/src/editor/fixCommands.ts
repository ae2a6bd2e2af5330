/** The fixes that keys and menus ask for, at the cursor or at a line of the page view. */
import * as vscode from "vscode";
import { command, flash } from "../notices";
import type { PageView } from "../panels/pageView";
import { type Action, KINDS, type Offer, type Plan } from "../protocol";
import type { Server } from "../server/connection";
import { count, inert } from "../words";
import { fix, retrace } from "./fixing";
import { type Shown, sectionAt } from "./plans";
import { takeStrayKey } from "./readingView";

/** What the page view says when it runs a command. */
interface Clicked {
  /** From its menu: the line under the pointer, in this version of the text. */
  line?: number;
  version?: string;
  /** From its toolbar, which acts at the cursor. */
  toolbar?: boolean;
}

interface Target {
  plan: Plan;
  range: vscode.Range;
  version?: string;
}

const ACTIONS: Record<string, Action> = {
  split: "split",
  merge: "merge",
  promote: "promote",
  demote: "demote",
  setAside: "set-aside",
  keep: "keep",
};
const ON_A_SECTION: Action[] = ["merge", "promote", "demote", "title"];
const ON_LINES: Action[] = ["set-aside", "keep", "as"];
const MOST_HEADER_ROWS = 8;

function request({ plan, range: { start, end }, version }: Target, action: Action) {
  const at = { uri: plan.uri, action, line: start.line, character: start.character, version };
  return ON_LINES.includes(action)
    ? { ...at, end_line: end.line, end_character: end.character }
    : at;
}

/** The pages take the focus back a moment after their menu closes, which would close a prompt. */
function titled(title: string, { version }: Target) {
  const isFromMenu = version !== undefined;
  return { title, ignoreFocusOut: isFromMenu };
}

async function pickOffer(
  offers: Offer[],
  options: vscode.QuickPickOptions,
): Promise<Offer | undefined> {
  const items = offers.map((offer) => ({ label: inert(offer.title), offer }));
  return (await vscode.window.showQuickPick(items, options))?.offer;
}

/** `source` gives the source that a key or menu acts on. */
export function fixCommands(
  server: Server,
  pages: PageView,
  source: () => Shown,
): vscode.Disposable[] {
  async function target({ line, version, toolbar }: Clicked = {}, action?: Action) {
    if (pages.plan && line !== undefined) {
      const selected = pages.editor?.selection;
      const isSelected = selected && selected.start.line <= line && line <= selected.end.line;
      const takesLines = action && ON_LINES.includes(action);
      const range = isSelected && takesLines ? selected : new vscode.Range(line, 0, line, 0);
      return { plan: pages.plan, range, version };
    }
    const { editor, plan } = source();
    const { start, active } = editor.selection;
    const heading = action && ON_A_SECTION.includes(action) ? sectionAt(plan, start) : undefined;
    // Someone who looks at the pages may have scrolled them far from the cursor.
    if ((toolbar || pages.focused) && !(await pages.bringIntoView((heading ?? active).line))) {
      flash("Nothing was changed, since its line was off the screen. Here it is: choose again.");
      throw new vscode.CancellationError();
    }
    return { plan, range: editor.selection };
  }

  async function retitle(at: Target): Promise<void> {
    const title = await vscode.window.showInputBox({
      ...titled("Retitle Section", at),
      value: sectionAt(at.plan, at.range.start)?.title,
    });
    if (title) await fix(server, { ...request(at, "title"), title });
  }

  async function retitleDocument({ uri, title: value }: Plan): Promise<void> {
    const prompt = "It leads every concept's headings, and a question can name the document by it.";
    const title = await vscode.window.showInputBox({ title: "Retitle Document", prompt, value });
    if (title) await fix(server, { uri, action: "title", line: 0, depth: 0, title });
  }

  async function takeAs(at: Target): Promise<void> {
    const items = KINDS.map((name) => ({ label: name.replace(/./, (a) => a.toUpperCase()), name }));
    const picked = await vscode.window.showQuickPick(items, titled("What Are These Lines?", at));
    if (picked) await fix(server, { ...request(at, "as"), kind: picked.name });
  }

  async function setHeader(at: Target): Promise<void> {
    const items = Array.from({ length: MOST_HEADER_ROWS + 1 }, (_, rows) => ({
      label: count(rows, "header row"),
      rows,
    }));
    const picked = await vscode.window.showQuickPick(items, titled("Set Header Rows", at));
    if (picked) await fix(server, { ...request(at, "header"), header_rows: picked.rows });
  }

  async function dismiss(at: Target): Promise<void> {
    const [{ plan }, { start }] = [at, at.range];
    const { findings } = await server.call("okf.findings", { uri: plan.uri });
    const offers = findings.flatMap(({ line, message, dismiss }) =>
      line === start.line && dismiss ? { ...dismiss, title: message } : [],
    );
    if (!offers.length) return flash("This line has no finding to dismiss");
    const offer =
      offers.length > 1 ? await pickOffer(offers, titled("Dismiss Which?", at)) : offers[0];
    if (offer) await fix(server, offer.arguments[0]);
  }

  async function fixAllLike(at: Target, onlyTables = false): Promise<void> {
    const [{ plan }, { start }] = [at, at.range];
    const all = await server.offersAt(plan.uri, { line: start.line, character: start.character });
    const tables = all.filter(({ arguments: [one] }) => one.tables);
    const others = all.filter(({ arguments: [one] }) => one.like && !one.tables);
    const offers = onlyTables ? tables : [...tables, ...others];
    if (!offers.length && onlyTables)
      return flash("No other table with this header lacks its edges or header rows");
    if (!offers.length) return flash("No other line is like this one");
    const offer = await pickOffer(offers, titled("Fix All Like This", at));
    if (offer) await fix(server, offer.arguments[0]);
  }

  return [
    ...Object.entries(ACTIONS).map(([name, action]) =>
      command(name, async (clicked?: Clicked) =>
        fix(server, request(await target(clicked, action), action)),
      ),
    ),
    command("retitle", async (clicked?: Clicked) => retitle(await target(clicked, "title"))),
    command("retitleDocument", () => retitleDocument(source().plan)),
    command("takeAs", async (clicked?: Clicked) => takeAs(await target(clicked, "as"))),
    command("header", async (clicked?: Clicked) => setHeader(await target(clicked))),
    command("dismiss", async (clicked?: Clicked) => dismiss(await target(clicked))),
    command("fixAllLike", async (clicked?: Clicked) => fixAllLike(await target(clicked))),
    command("fixTablesLike", async (clicked?: Clicked) => fixAllLike(await target(clicked), true)),
    command("fixAll", () => fix(server, { uri: source().plan.uri, action: "all" })),
    command("undo", (key?: { usualKey?: boolean }) =>
      takeStrayKey() && key?.usualKey
        ? flash("Your typing is gone already. Undo again to take back the last fix.")
        : retrace(server, "undo", { uri: source().plan.uri }),
    ),
    command("redo", () => retrace(server, "redo", { uri: source().plan.uri })),
  ];
}
