/** What is drawn over a page's blocks: a frame and a name for each, and the cells of tables. */
import type { Block, Blocks, PageSpan, Table } from "../../src/protocol";
import { count } from "../../src/words";
import { button, element } from "../dom";
import type { Edges } from "./edges";
import { placed } from "./overlay";
import type { Span } from "./selection";

export function summaryOf(block: Block | Table): string {
  const fixed = block.fixed ? ", by a fix" : "";
  if ("kind" in block) return `${block.kind}${block.fixed ? fixed : `: ${block.reason}`}`;
  const table = block.continues ? "table from the page before" : "table";
  return `${table} with ${count(block.columns.length + 1, "column")}${fixed}`;
}

/** A list comes as a block for each item, and is drawn as one. */
function withListsJoined(blocks: Block[]): Block[] {
  const joined: Block[] = [];
  for (const block of blocks) {
    const last = joined.at(-1);
    const [left, top, right, bottom] = block.box;
    const isNext =
      last?.kind === "list" && block.kind === "list" && last.end_line + 1 === block.line;
    if (isNext && top > last.box[1]) {
      last.end_line = block.end_line;
      last.box = [Math.min(left, last.box[0]), last.box[1], Math.max(right, last.box[2]), bottom];
    } else joined.push({ ...block });
  }
  return joined;
}

export function blockLayer(
  { blocks, tables }: Blocks,
  edges: Edges[],
  span: PageSpan,
  select: (lines: Span) => void,
): HTMLElement[] {
  const frames = [...withListsJoined(blocks), ...tables].map((block) => {
    const kind = "kind" in block ? block.kind : "table";
    const title = `${summaryOf(block)}\nClick to select its lines.`;
    const isNamed = kind !== "paragraph" || block.fixed;
    const name = button({ class: "name", title, tabindex: "-1" }, () => select(block), kind);
    const classes = `block ${kind}${block.fixed ? " fixed" : ""}`;
    return placed(element("div", { class: classes }, isNamed && name), block.box, span);
  });
  const cells = tables
    .flatMap((table) => table.cells)
    .map(({ box, header }) =>
      placed(element("div", { class: header ? "cell header" : "cell" }), box, span),
    );
  return [...frames, ...cells, ...edges.map(({ frame }) => frame)];
}
