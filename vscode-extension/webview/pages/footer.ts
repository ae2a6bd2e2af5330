/** The bar under the pages: what the cursor is in, and what can be done to that. */
import type { PageCommand } from "../../src/panels/messages";
import { KINDS, type Kind } from "../../src/protocol";
import { count } from "../../src/words";
import { button, element } from "../dom";
import { summaryOf } from "./blocks";
import { send } from "./host";
import { spanOf } from "./selection";
import type { Stack } from "./stack";

export class Footer {
  private readonly status = element("div", { role: "status" });
  private readonly choices = element("div", { class: "choices" });
  readonly frame = element("footer", {}, this.status, this.choices);
  private drawn = "";

  constructor(
    private readonly stack: Stack,
    private readonly takeAs: (kind: Kind) => void,
  ) {}

  update(): void {
    const [status, choices] = this.content();
    this.status.title = status;
    if (this.status.textContent !== status) this.status.textContent = status;
    // A button that has the focus must stay.
    const names = choices.map((choice) => choice.textContent).join();
    if (names !== this.drawn) this.choices.replaceChildren(...choices);
    this.drawn = names;
  }

  private content(): [status: string, choices: HTMLElement[]] {
    const { line, end_line } = spanOf(this.stack.selection);
    if (end_line > line) {
      const kinds = KINDS.map((kind) => button({}, () => this.takeAs(kind), kind));
      return [`Take these ${end_line - line + 1} lines as (Alt+K K):`, kinds];
    }
    const block = this.stack.blockAtCursor;
    if (!block) return ["Drag over some lines to say what they are.", []];
    const status = summaryOf(block).replace(/./, (first) => first.toUpperCase());
    if ("kind" in block) return [status, []];
    const run = (command: PageCommand, title: string, label: string) =>
      button({ title }, () => send({ type: "run", command }), label);
    const choices = [
      run("header", "Set Header Rows (Alt+K H)", `${count(block.header_rows, "header row")}…`),
    ];
    if (block.fixed)
      choices.push(run("fixTablesLike", "Fix All Like This (Alt+K L)", "All tables like this…"));
    const hint = this.stack.edgesAtCursor?.hint;
    return [
      hint ?? `${status}. Drag an edge, or click above the table to add one. Keys: ← →`,
      choices,
    ];
  }
}
