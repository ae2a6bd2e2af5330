/** Selecting lines with the mouse: a click, a click with Shift, or a frame dragged over them. */
import type { Lines } from "../../src/panels/messages";
import type { Box } from "../../src/protocol";
import { element } from "../dom";
import { DRAG_PX } from "./edges";
import { placed } from "./overlay";
import type { Stack } from "./stack";

export function selectByPointer(stack: Stack, select: (lines: Lines) => void): void {
  stack.scroller.addEventListener("pointerdown", (down) => {
    const target = down.target as Element;
    const page = target.closest<HTMLElement>(".sheet")?.dataset.page;
    const sheet = stack.sheets[Number(page) - 1];
    if (down.button || !sheet || target.closest("button, .edges")) return;
    const from = sheet.pointAt(down);
    const band = element("div", { class: "band" });
    const dragging = new AbortController();
    const { signal } = dragging;
    let framed: Lines | undefined;

    const move = (event: PointerEvent) => {
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (distance <= DRAG_PX && !band.isConnected) return;
      stack.scroller.setPointerCapture(event.pointerId);
      const [[x, y], [toX, toY]] = [from, sheet.pointAt(event)];
      const box: Box = [Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY)];
      sheet.frame.append(placed(band, box, sheet.span));
      framed = sheet.linesIn(box);
      sheet.mark(framed ? { ...framed, regions: [] } : stack.selection);
    };
    const end = (event: PointerEvent) => {
      dragging.abort();
      band.remove();
      const active = sheet.lineNear(from);
      if (event.type === "pointercancel") sheet.mark(stack.selection);
      else if (framed) select(framed);
      else if (active !== undefined) {
        select({ anchor: down.shiftKey ? stack.selection.anchor : active, active });
      }
    };
    window.addEventListener("pointermove", move, { signal });
    window.addEventListener("pointerup", end, { signal });
    window.addEventListener("pointercancel", end, { signal });
  });
}
