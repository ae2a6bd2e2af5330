/**
 * The edges between the columns of one table on one page, and the ways to change them.
 *
 *        ×       ×
 *   ─────┬───────┬──────   the ruler: a click adds an edge, and one on × removes that;
 *   Part │ Count │ Note    a drag along it removes all that it passes
 *
 * A *place* is in the table's own measure, which runs up or down the page if its text does.
 */
import type { PageSpan, Table } from "../../src/protocol";
import { button, element, icon } from "../dom";
import { follow } from "./dragging";
import { placed } from "./overlay";

const [UPWARD, DOWNWARD] = [1, 3];
/** Points. Places that are nearer to each other than this are one. */
const SAME_PLACE = 2;

export class Edges {
  readonly frame: HTMLElement;
  /** The place that the arrow keys have reached. */
  private caret: number | undefined;
  private readonly start: number;
  private readonly end: number;

  /** `store` gets the table once its columns have changed. */
  constructor(
    readonly table: Table,
    span: PageSpan,
    private readonly store: (table: Table) => void,
  ) {
    const [left, top, right, bottom] = table.box;
    [this.start, this.end] =
      table.turns === UPWARD
        ? [span.height - bottom, span.height - top]
        : table.turns === DOWNWARD
          ? [top, bottom]
          : [left, right];
    const classes = this.isTurned ? "edges turned" : "edges";
    this.frame = placed(element("div", { class: classes }), table.box, span);
    this.draw();
  }

  get caretPlace(): number | undefined {
    return this.caret;
  }

  /** What the keys would do at the caret. */
  get hint(): string | undefined {
    if (this.caret === undefined) return undefined;
    const column = this.table.columns.indexOf(this.caret);
    return column >= 0
      ? `Edge ${column + 1} of ${this.table.columns.length}: Space removes it, Shift+← → moves it.`
      : `A gap at ${Math.round(this.caret)} points: Space adds an edge.`;
  }

  /** Puts the caret at a place, or at the edge that stands there. */
  setCaret(place: number | undefined): void {
    if (place === undefined && this.caret === undefined) return;
    this.caret = place === undefined ? place : (this.edgeNear(place) ?? place);
    this.draw();
  }

  /** Moves the caret to the next edge or gap. */
  step(direction: 1 | -1): void {
    this.setCaret(this.next([...this.table.columns, ...this.freeGaps], direction) ?? this.caret);
    this.frame.querySelector(".caret")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Moves the edge at the caret to the next gap. */
  shift(direction: 1 | -1): void {
    const [from, to] = [this.caret, this.next(this.freeGaps, direction)];
    if (to === undefined || from === undefined || !this.table.columns.includes(from)) return;
    this.caret = to;
    this.change([from], to);
  }

  /** Removes the edge at the caret, or adds one there. */
  toggle(): void {
    if (this.caret === undefined) return;
    if (this.table.columns.includes(this.caret)) this.change([this.caret]);
    else this.change([], this.caret);
  }

  private get isTurned(): boolean {
    return this.table.turns === UPWARD || this.table.turns === DOWNWARD;
  }

  /** The gaps that have no edge yet. */
  private get freeGaps(): number[] {
    return this.table.gaps.filter((gap) => this.edgeNear(gap) === undefined);
  }

  private edgeNear(place: number): number | undefined {
    return this.table.columns.find((edge) => Math.abs(edge - place) < SAME_PLACE);
  }

  private next(places: number[], direction: 1 | -1): number | undefined {
    const from = this.caret ?? -direction * Infinity;
    const ahead = places.filter((place) => direction * (place - from) > 0);
    return ahead.sort((a, b) => direction * (a - b))[0];
  }

  /** Takes edges away, adds one, or both. It shows at once, so the next change builds on it. */
  private change(gone: number[], to?: number): void {
    const columns = this.table.columns.filter((edge) => !gone.includes(edge));
    if (to !== undefined && columns.every((edge) => Math.abs(edge - to) >= SAME_PLACE))
      columns.push(to);
    this.table.columns = columns.sort((a, b) => a - b);
    this.draw();
    this.store(this.table);
  }

  /** The place under the pointer, kept inside the table. Near a gap, it is that gap's. */
  private placeAt({ clientX, clientY }: MouseEvent): number {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const along = this.isTurned ? (clientY - top) / height : (clientX - left) / width;
    const share = this.table.turns === UPWARD ? 1 - along : along;
    const exact = this.start + share * (this.end - this.start);
    const place = Math.min(Math.max(exact, this.start + 1), this.end - 1);
    const gap = this.table.gaps.find((one) => Math.abs(one - place) < SAME_PLACE);
    return gap ?? Math.round(place * 10) / 10;
  }

  private put(mark: HTMLElement, place: number): HTMLElement {
    const share = (place - this.start) / (this.end - this.start);
    const percent = `${100 * (this.table.turns === UPWARD ? 1 - share : share)}%`;
    mark.style[this.isTurned ? "top" : "left"] = percent;
    return mark;
  }

  private draw(): void {
    const edges = this.table.columns.map((place, index) => this.edge(place, index));
    const caret =
      this.caret === undefined ? [] : [this.put(element("div", { class: "caret" }), this.caret)];
    this.frame.replaceChildren(...this.ruler(), ...edges, ...caret);
  }

  private ruler(): HTMLElement[] {
    const title = "Click to add a column's edge. Drag along here to join columns.";
    const [ruler, ghost] = [
      element("div", { class: "ruler", title }),
      element("div", { class: "ghost" }),
    ];
    ruler.addEventListener("pointermove", (event) => this.put(ghost, this.placeAt(event)));
    ruler.addEventListener("pointerdown", (down) => {
      const from = this.placeAt(down);
      const passed = (event: PointerEvent) =>
        this.table.columns.filter((edge) => (edge - from) * (edge - this.placeAt(event)) < 0);
      follow(down, ruler, {
        move: (event) => {
          const going = passed(event);
          for (const [index, edge] of this.frame.querySelectorAll(".edge").entries()) {
            edge.classList.toggle("going", going.includes(this.table.columns[index] ?? NaN));
          }
        },
        drop: (event) => (passed(event).length ? this.change(passed(event)) : this.draw()),
        click: () => this.change([], from),
        cancel: () => this.draw(),
      });
    });
    return [ruler, ghost];
  }

  private edge(place: number, index: number): HTMLElement {
    const label = `Remove edge ${index + 1}`;
    const attributes = { class: "grip", title: label, "aria-label": label, tabindex: "-1" };
    const grip = button(attributes, () => this.change([place]), icon("close"));
    const edge = element("div", { class: "edge", title: "Drag to move this edge" }, grip);
    edge.addEventListener("pointerdown", (down) =>
      follow(down, edge, {
        move: (event) => this.put(edge, this.placeAt(event)),
        drop: (event) => this.change([place], this.placeAt(event)),
        cancel: () => this.draw(),
      }),
    );
    return this.put(edge, place);
  }
}
