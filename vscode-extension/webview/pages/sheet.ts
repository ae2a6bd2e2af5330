/** One page: an empty frame of the right shape until it comes near the screen. */
import type { Lines } from "../../src/panels/messages";
import type { Block, Blocks, Box, Page, PageSpan, Table } from "../../src/protocol";
import { element } from "../dom";
import { blockLayer } from "./blocks";
import { Edges } from "./edges";
import { overlay, placed } from "./overlay";
import { holds, type Selection, type Span, spanOf } from "./selection";

type Point = [x: number, y: number];

/** What a person can do to the blocks of a page. */
export interface BlockActions {
  select(lines: Span): void;
  divide(table: Table): void;
}

export class Sheet {
  readonly frame: HTMLElement;
  /** Pixels per point of the image, or 0 if there is none. */
  scale = 0;
  /** Whether the cuts and findings drawn are those of the current plan. */
  fresh = false;
  edges: Edges[] = [];
  private blocks: Blocks | undefined;
  private readonly layer = element("div", { class: "blocks" });
  private page: Page | undefined;
  private image: HTMLImageElement | undefined;

  constructor(
    readonly number: number,
    readonly span: PageSpan,
  ) {
    this.frame = element("section", { class: "sheet", "data-page": `${number}` });
    this.frame.style.aspectRatio = `${span.width} / ${span.height}`;
  }

  get loaded(): boolean {
    return this.page !== undefined;
  }

  draw(page: Page, scale: number): void {
    if (page.png) {
      this.image = element("img", {
        src: `data:image/png;base64,${page.png}`,
        alt: `Page ${this.number}`,
        draggable: "false",
      });
      this.scale = scale;
    }
    this.page = { ...page, png: null };
    this.frame.replaceChildren(this.image ?? "", ...overlay(page, this.span), this.layer);
    this.noteTables();
  }

  /** The blocks may come before the page or after it. */
  drawBlocks(blocks: Blocks, actions: BlockActions): void {
    // A page is asked for again after every fix, and drawing it anew would end a drag.
    if (JSON.stringify(blocks) === JSON.stringify(this.blocks)) return;
    const before = this.edges;
    this.blocks = blocks;
    this.edges = blocks.tables.map((table) => new Edges(table, this.span, actions.divide));
    for (const edges of this.edges) {
      edges.setCaret(before.find(({ table }) => table.line === edges.table.line)?.caretPlace);
    }
    this.layer.replaceChildren(...blockLayer(blocks, this.edges, this.span, actions.select));
    this.noteTables();
  }

  /** The page is not asked for again until it has left the screen or the plan changes. */
  fail(message: string): void {
    this.clear();
    this.fresh = true;
    this.frame.append(element("p", { class: "note", role: "alert" }, message));
  }

  clear(): void {
    this.page = this.image = this.blocks = undefined;
    this.edges = [];
    this.layer.replaceChildren();
    this.scale = 0;
    this.fresh = false;
    this.frame.replaceChildren();
  }

  mark(selection: Selection): void {
    const [{ regions, active }, selected] = [selection, spanOf(selection)];
    for (const edges of this.edges) {
      const hasCursor = holds(edges.table, active);
      edges.frame.classList.toggle("current", hasCursor);
      if (!hasCursor) edges.setCaret(undefined);
    }
    if (!this.page) return;
    for (const old of this.frame.querySelectorAll(".highlight")) old.remove();
    for (const drawn of this.frame.querySelectorAll<HTMLElement>(".line")) {
      const number = Number(drawn.dataset.line);
      drawn.classList.toggle("current", holds(selected, number) && !regions.length);
    }
    for (const { box } of regions.filter(({ page }) => page === this.number)) {
      this.frame.append(placed(element("div", { class: "highlight" }), box, this.span));
    }
  }

  /** How far down the page a line is, from 0 to 1. A guess until the page has loaded. */
  depthOf(line: number): number {
    const { span, page } = this;
    const box = (page?.lines.find((one) => one.line >= line) ?? page?.lines.at(-1))?.box;
    return box
      ? box[1] / span.height
      : (line - span.line) / Math.max(1, span.end_line - span.line + 1);
  }

  /** The point of the page that is under the pointer. */
  pointAt({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return [
      ((clientX - left) / width) * this.span.width,
      ((clientY - top) / height) * this.span.height,
    ];
  }

  lineNear([x, y]: Point): number | undefined {
    // A click beside a short line means that line, not the longer one above it.
    const distance = ([left, top, right, bottom]: Box) =>
      Math.max(left - x, 0, x - right) / 20 + Math.max(top - y, 0, y - bottom);
    return this.page?.lines.toSorted((a, b) => distance(a.box) - distance(b.box))[0]?.line;
  }

  /** From the first to the last of the lines that a box touches. */
  linesIn([left, top, right, bottom]: Box): Lines | undefined {
    const touched = this.page?.lines.filter(
      ({ box }) => box[0] < right && left < box[2] && box[1] < bottom && top < box[3],
    );
    // A running head may be read long before or after the text that stands beside it.
    const kept = touched?.filter(({ aside }) => !aside);
    const lines = kept?.length ? kept : touched;
    const [first, last] = [lines?.[0], lines?.at(-1)];
    return first && last && { anchor: first.line, active: last.line };
  }

  blockAt(line: number): Block | Table | undefined {
    const { blocks = [], tables = [] } = this.blocks ?? {};
    // Other blocks may stand among the lines of a figure.
    const holders = [...blocks, ...tables].filter((block) => holds(block, line));
    return holders.sort((a, b) => a.end_line - a.line - (b.end_line - b.line))[0];
  }

  /** The page's menu offers more in a table. */
  private noteTables(): void {
    for (const drawn of this.frame.querySelectorAll<HTMLElement>(".line")) {
      const table = this.edges.some(({ table }) => holds(table, Number(drawn.dataset.line)));
      const menu = JSON.parse(drawn.dataset.vscodeContext ?? "{}");
      drawn.dataset.vscodeContext = JSON.stringify({ ...menu, table });
    }
  }
}
