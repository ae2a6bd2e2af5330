/** The scrolling stack of pages. Only those near the screen are rendered and kept. */
import type { PageFix, ToPages } from "../../src/panels/messages";
import type { Block, Table } from "../../src/protocol";
import { element } from "../dom";
import type { Edges } from "./edges";
import { send } from "./host";
import type { Selection, Span } from "./selection";
import { type BlockActions, Sheet } from "./sheet";

type Message<Type> = Extract<ToPages, { type: Type }>;

const LARGEST_SCALE = 4;
const EDGE_PX = 48;
const ABOVE_PAGE_PX = 6;

export class Stack {
  private readonly column = element("div", { class: "column" });
  readonly scroller = element("main", { tabindex: "0", "aria-label": "Pages" }, this.column);
  sheets: Sheet[] = [];
  selection: Selection = { anchor: -1, active: -1, regions: [] };
  private version = "";
  private source = "";
  /** How many fixes were made on these pages. */
  private fixes = 0;
  private readonly near = new Set<Sheet>();
  /** One request at a time, so that a fast scroll leaves no queue behind. */
  private loading: { sheet: Sheet; outdated: boolean } | undefined;
  /** A line to bring into view once its page is there. */
  private awaited: { line: number; always: boolean } | undefined;
  /** What is at the top of the screen, to keep it there when the width changes. */
  private anchor: { sheet: Sheet; depth: number; width: number } | undefined;
  private readonly watcher = new IntersectionObserver((entries) => this.moved(entries), {
    root: this.scroller,
    rootMargin: "100% 0px",
  });

  constructor(onScroll: () => void) {
    this.scroller.addEventListener("scroll", () => {
      if (this.column.offsetWidth === (this.anchor?.width ?? this.column.offsetWidth))
        this.setAnchor();
      onScroll();
    });
    new ResizeObserver(() => this.resized()).observe(this.column);
  }

  setPlan({ source, version, pages }: Message<"plan">): void {
    if (this.loading) this.loading.outdated = true;
    if (source !== this.source || version !== this.version) {
      if (source !== this.source) this.scroller.scrollTop = 0;
      this.source = source;
      this.version = version;
      const menu = { version, preventDefaultContextMenuItems: true };
      this.scroller.dataset.vscodeContext = JSON.stringify(menu);
      this.watcher.disconnect();
      this.near.clear();
      this.anchor = this.awaited = undefined;
      this.sheets = pages.map((span, index) => new Sheet(index + 1, span));
      this.column.replaceChildren(...this.sheets.map(({ frame }) => frame));
      for (const { frame } of this.sheets) this.watcher.observe(frame);
    }
    for (const sheet of this.near) sheet.fresh = false;
    this.loadNext();
  }

  answered(message: Message<"page" | "failed">): void {
    const { sheet, outdated } = this.loading ?? {};
    this.loading = undefined;
    if (sheet && this.near.has(sheet)) {
      if (message.type === "failed") sheet.fail(message.message);
      else sheet.draw(message.page, message.scale);
      sheet.fresh = !outdated;
      sheet.mark(this.selection);
      if (this.awaited && sheet === this.sheetOf(this.awaited.line))
        this.reveal(this.awaited.line, this.awaited.always);
    }
    this.loadNext();
  }

  /** Has a fix stored. The plan comes again after each, and the pages are loaded anew. */
  store(fix: PageFix): void {
    this.fixes++;
    send({ type: "fix", fix, version: this.version });
  }

  setBlocks({ source, blocks, fixes }: Message<"blocks">, actions: BlockActions): void {
    // Blocks from before the last fix would take back an edge that the next one builds on.
    if (fixes !== this.fixes) return;
    const sheet = this.sheets[blocks.page - 1];
    const isCurrent = source === this.source && blocks.version === this.version;
    if (!isCurrent || !sheet || !this.near.has(sheet)) return;
    sheet.drawBlocks(blocks, actions);
    sheet.mark(this.selection);
  }

  get blockAtCursor(): Block | Table | undefined {
    return this.sheetOf(this.selection.active)?.blockAt(this.selection.active);
  }

  get edgesAtCursor(): Edges | undefined {
    const block = this.blockAtCursor;
    return this.sheetOf(this.selection.active)?.edges.find(({ table }) => table === block);
  }

  select(selection: Selection): void {
    this.selection = selection;
    for (const sheet of this.near) sheet.mark(selection);
    this.reveal(selection.active);
  }

  /** Scrolls to a line if it is off the screen, or `always`. Answers whether it was on it. */
  reveal(line: number, always = false): boolean {
    const sheet = this.sheetOf(line);
    if (!sheet) return false;
    this.awaited = sheet.loaded ? undefined : { line, always };
    const { scrollTop, clientHeight } = this.scroller;
    const y = this.heightOf(line);
    const inView = scrollTop <= y && y <= scrollTop + clientHeight;
    if (always || !inView || y > scrollTop + clientHeight - EDGE_PX) {
      this.scroller.scrollTop = y - clientHeight / 3;
      this.setAnchor();
    }
    return inView;
  }

  /** The first of some lines that is not above the screen. */
  firstInView({ line, end_line }: Span): number {
    let first = line;
    while (first < end_line && this.heightOf(first) < this.scroller.scrollTop) first++;
    return first;
  }

  /** Makes a page the current one, at a line if that is on it. */
  turnTo(page: number, line: number): void {
    if (this.sheetOf(line)?.number === page) this.reveal(line, true);
    else this.goTo(page);
  }

  goTo(page: number): void {
    this.awaited = undefined;
    const sheet = this.sheets[Math.min(Math.max(page, 1), this.sheets.length) - 1];
    if (sheet) this.scroller.scrollTop = sheet.frame.offsetTop - ABOVE_PAGE_PX;
  }

  /** 1 fits the pages to the width. */
  setZoom(zoom: number): void {
    this.column.style.width = `${100 * zoom}%`;
  }

  /** The page a third of the way down the screen, where `reveal` puts a line. */
  get current(): Sheet | undefined {
    return this.sheetAt(this.scroller.scrollTop + this.scroller.clientHeight / 3);
  }

  private heightOf(line: number): number {
    const sheet = this.sheetOf(line);
    return sheet ? sheet.frame.offsetTop + sheet.depthOf(line) * sheet.frame.offsetHeight : 0;
  }

  private sheetAt(y: number): Sheet | undefined {
    return this.sheets.findLast(({ frame }) => frame.offsetTop <= y) ?? this.sheets[0];
  }

  private sheetOf(line: number): Sheet | undefined {
    return this.sheets.find(({ span }) => line <= span.end_line) ?? this.sheets.at(-1);
  }

  private setAnchor(): void {
    const sheet = this.sheetAt(this.scroller.scrollTop);
    if (!sheet?.frame.offsetHeight) return;
    const depth = (this.scroller.scrollTop - sheet.frame.offsetTop) / sheet.frame.offsetHeight;
    this.anchor = { sheet, depth, width: this.column.offsetWidth };
  }

  private resized(): void {
    if (!this.column.offsetWidth) return;
    if (this.anchor && this.anchor.width !== this.column.offsetWidth) {
      const { frame } = this.anchor.sheet;
      this.scroller.scrollTop = frame.offsetTop + this.anchor.depth * frame.offsetHeight;
      this.scroller.scrollLeft = (this.scroller.scrollWidth - this.scroller.clientWidth) / 2;
    }
    this.setAnchor();
    this.loadNext();
  }

  private moved(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      const sheet = this.sheets[Number((target as HTMLElement).dataset.page) - 1];
      if (sheet?.frame !== target) continue;
      if (isIntersecting) this.near.add(sheet);
      else if (this.near.delete(sheet)) sheet.clear();
    }
    this.loadNext();
  }

  /** The scale at which a page is sharp, in steps, so that a small resize renders nothing. */
  private scaleFor({ frame, span }: Sheet): number {
    const exact = (frame.offsetWidth * devicePixelRatio) / span.width;
    return Math.min(LARGEST_SCALE, Math.ceil(exact * 2.5) / 2);
  }

  private loadNext(): void {
    if (this.loading || !this.column.offsetWidth) return;
    const blurred = (sheet: Sheet) => sheet.scale < this.scaleFor(sheet);
    const here = this.current?.number ?? 0;
    const [sheet] = [...this.near]
      .filter((one) => !one.fresh || (one.loaded && blurred(one)))
      .sort((a, b) => Math.abs(a.number - here - 0.1) - Math.abs(b.number - here - 0.1));
    if (!sheet) return;
    this.loading = { sheet, outdated: false };
    const [scale, image] = [this.scaleFor(sheet), blurred(sheet)];
    const { source, fixes } = this;
    send({ type: "load", source, page: sheet.number, scale, image, fixes });
  }
}
