/** The page view: its toolbar, and what clicks and keys do. */
import type { FromPages, ToPages } from "../../src/panels/messages";
import { element, iconButton } from "../dom";
import { send } from "./host";
import { Stack } from "./stack";

const ZOOMS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3];

const number = element("input", {
  inputmode: "numeric",
  "aria-label": "Page",
  title: "Go to a page",
});
const total = element("span", { class: "quiet" });
const stack = new Stack(showPosition);
let zoom = 1;

function showPosition(): void {
  if (document.activeElement !== number) number.value = `${stack.current?.number ?? ""}`;
  total.textContent = `of ${stack.sheets.length.toLocaleString("en")}`;
}

function zoomBy(steps: number): void {
  zoom = steps ? (ZOOMS[ZOOMS.indexOf(zoom) + steps] ?? zoom) : 1;
  stack.setZoom(zoom);
}

function select(line: number, focus = false): void {
  if (line < 0 || line > (stack.sheets.at(-1)?.span.end_line ?? -1)) return;
  stack.select({ line, endLine: line, regions: [] });
  send({ type: "select", line, focus });
}

const run = (command: Extract<FromPages, { type: "run" }>["command"]) => () =>
  send({ type: "run", command });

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

stack.scroller.addEventListener("click", ({ target, clientX, clientY }) => {
  const page = (target as Element).closest<HTMLElement>(".sheet")?.dataset.page;
  const line = stack.sheets[Number(page) - 1]?.lineNear(clientX, clientY);
  if (line !== undefined) select(line, true);
});

const KEYS: Record<string, () => void> = {
  ArrowUp: () => select(stack.selection.line - 1),
  ArrowDown: () => select(stack.selection.line + 1),
  Enter: () => select(stack.selection.line, true),
  "+": () => zoomBy(1),
  "=": () => zoomBy(1),
  "-": () => zoomBy(-1),
  "0": () => zoomBy(0),
};
stack.scroller.addEventListener("keydown", (event) => {
  const act = KEYS[event.key];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});

window.addEventListener("focus", () => {
  if (document.activeElement === document.body) stack.scroller.focus({ preventScroll: true });
});

window.addEventListener("message", ({ data }: MessageEvent<ToPages>) => {
  if (data.type === "plan") stack.setPlan(data);
  else if (data.type === "selection") stack.select(data);
  else if (data.type === "scrolled") stack.reveal(data.line);
  else if (data.type === "turn") stack.turnTo(data.page, data.line);
  else if (data.type === "bringIntoView")
    send({ type: "broughtIntoView", wasInView: stack.reveal(data.line) });
  else stack.answered(data);
  showPosition();
});

document.body.append(toolbar, stack.scroller);
send({ type: "ready" });
