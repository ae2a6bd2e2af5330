/** Going to a finding, in the text and on its page. */
import * as vscode from "vscode";
import { command, flash, setting } from "../notices";
import type { PageView } from "../panels/pageView";
import type { Finding } from "../protocol";
import type { Server } from "../server/connection";
import type { Plans, Shown } from "./plans";
import { showText } from "./show";

const startOf = ({ line, character }: Finding) => new vscode.Position(line, character);

/** With `preserveFocus`, as from a list, it opens the pages too. */
export async function showFinding(
  plans: Plans,
  pages: PageView,
  uri: string,
  finding: Finding,
  options: vscode.TextDocumentShowOptions = {},
): Promise<void> {
  const selection = new vscode.Range(startOf(finding), startOf(finding));
  const editor = await showText(uri, { ...options, selection });
  if (!plans.of(editor)) plans.refresh(uri);
  const shown = await plans.awaited(editor);
  if (!shown || !finding.page) return;
  if (options.preserveFocus && setting("openPages")) pages.show(shown);
  pages.turnTo(shown, finding.page);
}

/** VS Code's own Next Problem skips hints, and knows nothing of pages. */
export function walkFindings(
  server: Server,
  plans: Plans,
  pages: PageView,
  source: () => Shown,
): vscode.Disposable[] {
  /** One place can have several findings, so the cursor alone doesn't say which is next. */
  let last: Finding | undefined;

  function following(findings: Finding[], cursor: vscode.Position, step: 1 | -1) {
    const ahead = step > 0 ? findings : findings.toReversed();
    const here = ahead.findIndex(
      (one) => one.message === last?.message && startOf(one).isEqual(cursor),
    );
    const next =
      here >= 0 ? ahead[here + 1] : ahead.find((one) => step * startOf(one).compareTo(cursor) > 0);
    return next ?? ahead[0];
  }

  async function walk(step: 1 | -1): Promise<void> {
    const { editor, plan } = source();
    const { findings } = await server.call("okf.findings", { uri: plan.uri });
    findings.sort((a, b) => startOf(a).compareTo(startOf(b)) || (a.page ?? 0) - (b.page ?? 0));
    const finding = following(findings, editor.selection.start, step);
    if (!finding) return flash("No findings to go to");
    last = finding;
    await showFinding(plans, pages, plan.uri, finding);
    const place = `${findings.indexOf(finding) + 1} of ${findings.length}`;
    flash(`Finding ${place}: ${finding.message}`);
    await vscode.commands.executeCommand("editor.action.showHover", { focus: "noAutoFocus" });
  }

  return [command("nextFinding", () => walk(1)), command("previousFinding", () => walk(-1))];
}
