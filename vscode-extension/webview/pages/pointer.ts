/** Selecting lines with the mouse: a click, a click with Shift, or a frame dragged over them. */
import type { Lines } from "../../src/panels/messages";
import type { Box } from "../../src/protocol";
import { element } from "../dom";
import { follow } from "./dragging";
import { placed } from "./overlay";
import type { Stack } from "./stack";

export function selectByPointer(stack: Stack, select: (lines: Lines) => void): void {
  stack.scroller.addEventListener("pointerdown", (down) => {
    const target = down.target as Element;
    const page = target.closest<HTMLElement>(".sheet")?.dataset.page;
    const sheet = stack.sheets[Number(page) - 1];
    if (!sheet || target.closest("button, .edges")) return;
    const from = sheet.pointAt(down);
    const band = element("div", { class: "band" });
    let framed: Lines | undefined;
    const cancel = () => {
      band.remove();
      sheet.mark(stack.selection);
    };
    const click = () => {
      const active = sheet.lineNear(from);
      if (active === undefined) return;
      select({ anchor: down.shiftKey ? stack.selection.anchor : active, active });
    };
    const move = (event: PointerEvent) => {
      const [[x, y], [toX, toY]] = [from, sheet.pointAt(event)];
      const box: Box = [Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY)];
      sheet.frame.append(placed(band, box, sheet.span));
      framed = sheet.linesIn(box);
      sheet.mark(framed ? { ...framed, regions: [] } : stack.selection);
    };
    const drop = () => {
      cancel();
      if (framed) select(framed);
    };
    follow(down, sheet.frame, { move, drop, click, cancel });
  });
}
