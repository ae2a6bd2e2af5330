/** One page: an empty frame of the right shape until it comes near the screen. */
import type { Box, Page, PageSpan, Region } from "../../src/protocol";
import { element } from "../dom";
import { overlay, placed } from "./overlay";

export interface Selection {
  line: number;
  endLine: number;
  regions: Region[];
}

export class Sheet {
  readonly frame: HTMLElement;
  /** Pixels per point of the image, or 0 if there is none. */
  scale = 0;
  /** Whether the cuts and findings drawn are those of the current plan. */
  fresh = false;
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
    this.frame.replaceChildren(this.image ?? "", ...overlay(page, this.span));
  }

  /** The page is not asked for again until it has left the screen or the plan changes. */
  fail(message: string): void {
    this.clear();
    this.fresh = true;
    this.frame.append(element("p", { class: "note", role: "alert" }, message));
  }

  clear(): void {
    this.page = this.image = undefined;
    this.scale = 0;
    this.fresh = false;
    this.frame.replaceChildren();
  }

  mark({ line, endLine, regions }: Selection): void {
    if (!this.page) return;
    for (const old of this.frame.querySelectorAll(".highlight")) old.remove();
    for (const drawn of this.frame.querySelectorAll<HTMLElement>(".line")) {
      const number = Number(drawn.dataset.line);
      drawn.classList.toggle("current", line <= number && number <= endLine && !regions.length);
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

  /** The line nearest to a point on the screen. */
  lineNear(clientX: number, clientY: number): number | undefined {
    const frame = this.frame.getBoundingClientRect();
    const x = ((clientX - frame.left) / frame.width) * this.span.width;
    const y = ((clientY - frame.top) / frame.height) * this.span.height;
    // A click beside a short line means that line, not the longer one above it.
    const distance = ([left, top, right, bottom]: Box) =>
      Math.max(left - x, 0, x - right) / 20 + Math.max(top - y, 0, y - bottom);
    return this.page?.lines.toSorted((a, b) => distance(a.box) - distance(b.box))[0]?.line;
  }
}
