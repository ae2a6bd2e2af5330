/** The page view: its toolbar, and what clicks and keys do. */
import type { Lines, PageCommand, ToPages } from "../../src/panels/messages";
import type { Kind, Table } from "../../src/protocol";
import { element, iconButton } from "../dom";
import type { Edges } from "./edges";
import { Footer } from "./footer";
import { send } from "./host";
import { selectByPointer } from "./pointer";
import { holds, type Selection, type Span, spanOf } from "./selection";
import { Stack } from "./stack";

const TABLE_KEYS = ["ArrowLeft", "ArrowRight", " "];
const ZOOMS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3];

const number = element("input", {
  inputmode: "numeric",
  "aria-label": "Page",
  title: "Go to a page",
});
const total = element("span", { class: "quiet" });
const stack = new Stack(showPosition);
const footer = new Footer(stack, takeAs);
let zoom = 1;
let showsBlocks = true;
/** The selections that were made here and that the text has yet to report, the latest last. */
let unconfirmed: Lines[] = [];

function showPosition(): void {
  if (document.activeElement !== number) number.value = `${stack.current?.number ?? ""}`;
  total.textContent = `of ${stack.sheets.length.toLocaleString("en")}`;
}

function zoomBy(steps: number): void {
  zoom = steps ? (ZOOMS[ZOOMS.indexOf(zoom) + steps] ?? zoom) : 1;
  stack.setZoom(zoom);
}

function select({ anchor, active }: Lines, focus = false): void {
  const { line, end_line } = spanOf({ anchor, active });
  if (line < 0 || end_line > (stack.sheets.at(-1)?.span.end_line ?? -1)) return;
  stack.select({ anchor, active, regions: [] });
  unconfirmed.push({ anchor, active });
  send({ type: "select", anchor, active, focus });
  footer.update();
}

const selectLine = (line: number) => select({ anchor: line, active: line });
const selectSpan = ({ line, end_line }: Span) => select({ anchor: end_line, active: line });

/** The text's report of an earlier key press must not take back a later one. */
function follow(selection: Selection): void {
  const { anchor, active } = selection;
  const place = unconfirmed.findIndex((one) => one.anchor === anchor && one.active === active);
  unconfirmed = place < 0 ? [] : unconfirmed.slice(place + 1);
  if (!unconfirmed.length) stack.select(selection);
}

function takeAs(kind: Kind): void {
  const span = spanOf(stack.selection);
  if (!stack.reveal(stack.selection.active)) return;
  stack.store({ action: "as", ...span, kind });
  if (document.hasFocus()) stack.scroller.focus({ preventScroll: true });
  selectLine(span.line);
}

function divide(table: Table): void {
  stack.store({ action: "columns", line: table.line, columns: table.columns });
  // The concept preview follows the cursor.
  if (holds(table, stack.selection.active)) return;
  selectLine(stack.firstInView(table));
}

const run = (command: PageCommand) => () => send({ type: "run", command });

const blocksToggle = iconButton("layout", "Show blocks and cells", () => showBlocks(!showsBlocks));

function showBlocks(shown: boolean): void {
  showsBlocks = shown;
  blocksToggle.setAttribute("aria-pressed", `${shown}`);
  stack.scroller.classList.toggle("bare", !shown);
}

const toolbar = element(
  "header",
  { role: "toolbar", "aria-label": "Page view" },
  number,
  total,
  element("span", { class: "gap" }),
  iconButton("add", "Start a section at the cursor (Alt+K S)", run("split")),
  iconButton("fold-up", "Merge with the section before (Alt+K M)", run("merge")),
  iconButton("discard", "Undo fix (Alt+K Z)", run("undo")),
  iconButton("redo", "Redo fix (Alt+K Y)", run("redo")),
  element("span", { class: "divider" }),
  iconButton("arrow-up", "Previous finding (Alt+K P)", run("previousFinding")),
  iconButton("arrow-down", "Next finding (Alt+K N)", run("nextFinding")),
  element("span", { class: "divider" }),
  blocksToggle,
  iconButton("open-preview", "Preview concept (Alt+K V)", run("previewConcept")),
  element("span", { class: "divider" }),
  iconButton("zoom-out", "Zoom out (-)", () => zoomBy(-1)),
  iconButton("zoom-in", "Zoom in (+)", () => zoomBy(1)),
  iconButton("screen-full", "Fit to width (0)", () => zoomBy(0)),
);

number.addEventListener("focus", () => number.select());
number.addEventListener("change", () => {
  stack.goTo(Number.parseInt(number.value.replace(/\D/g, ""), 10));
  stack.scroller.focus();
  showPosition();
});

// The mouse leaves the focus in the text. VS Code would empty the Outline if it came here.
document.addEventListener("mousedown", (event) => {
  if ((event.target as Element).closest(".sheet, button")) event.preventDefault();
});

selectByPointer(stack, (lines) => select(lines, true));

/** A key acts on the table at the cursor only if that is on the screen. */
function inTable(act: (edges: Edges) => void): void {
  const edges = stack.edgesAtCursor;
  if (edges && stack.reveal(stack.selection.active) && showsBlocks) act(edges);
}

function move(lines: 1 | -1, extend: boolean): void {
  const active = stack.selection.active + lines;
  select({ anchor: extend ? stack.selection.anchor : active, active });
}

const KEYS: Record<string, (shift: boolean) => void> = {
  ArrowUp: (shift) => move(-1, shift),
  ArrowDown: (shift) => move(1, shift),
  ArrowLeft: (shift) => inTable((edges) => (shift ? edges.shift(-1) : edges.step(-1))),
  ArrowRight: (shift) => inTable((edges) => (shift ? edges.shift(1) : edges.step(1))),
  " ": () => inTable((edges) => edges.toggle()),
  Escape: () => {
    stack.edgesAtCursor?.setCaret(undefined);
    selectLine(stack.selection.active);
  },
  Enter: () => select(stack.selection, true),
  b: () => stack.blockAtCursor && selectSpan(stack.blockAtCursor),
  "+": () => zoomBy(1),
  "=": () => zoomBy(1),
  "-": () => zoomBy(-1),
  "0": () => zoomBy(0),
};
stack.scroller.addEventListener("keydown", (event) => {
  const act = KEYS[event.key];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  // Outside a table, these keys scroll as usual.
  if (TABLE_KEYS.includes(event.key) && !stack.edgesAtCursor) return;
  event.preventDefault();
  act(event.shiftKey);
  footer.update();
});

window.addEventListener("focus", () => {
  if (document.activeElement === document.body) stack.scroller.focus({ preventScroll: true });
});

window.addEventListener("message", ({ data }: MessageEvent<ToPages>) => {
  if (data.type === "plan") stack.setPlan(data);
  else if (data.type === "selection") follow(data);
  else if (data.type === "blocks") stack.setBlocks(data, { select: selectSpan, divide });
  else if (data.type === "scrolled") stack.reveal(data.line);
  else if (data.type === "turn") stack.turnTo(data.page, data.line);
  else if (data.type === "bringIntoView")
    send({ type: "broughtIntoView", wasInView: stack.reveal(data.line) });
  else stack.answered(data);
  showPosition();
  footer.update();
});

showBlocks(true);
document.body.append(toolbar, stack.scroller, footer.frame);
send({ type: "ready" });
