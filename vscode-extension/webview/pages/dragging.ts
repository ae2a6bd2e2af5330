/** Telling a drag from a click. */

/** Pixels that the pointer must move for a click to become a drag. */
const DRAG_PX = 3;

interface Gesture {
  move(event: PointerEvent): void;
  drop(event: PointerEvent): void;
  click?(): void;
  cancel(): void;
}

/** Follows the main button until it is let go. During a drag, `holder` keeps the pointer. */
export function follow(down: PointerEvent, holder: HTMLElement, gesture: Gesture): void {
  if (down.button) return;
  const pressed = new AbortController();
  let isDrag = false;
  const move = (event: PointerEvent) => {
    isDrag ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_PX;
    if (!isDrag) return;
    if (holder.isConnected) holder.setPointerCapture(event.pointerId);
    gesture.move(event);
  };
  const end = (event: PointerEvent) => {
    pressed.abort();
    // What was redrawn meanwhile has no place on the screen to measure from.
    if (event.type === "pointercancel" || !holder.isConnected) gesture.cancel();
    else if (isDrag) gesture.drop(event);
    else gesture.click?.();
  };
  const { signal } = pressed;
  window.addEventListener("pointermove", move, { signal });
  window.addEventListener("pointerup", end, { signal });
  window.addEventListener("pointercancel", end, { signal });
}
