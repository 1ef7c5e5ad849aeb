// Mouse, wheel, touch and pinch on the map.
"use strict";

/**
 * @param {HTMLCanvasElement} canvas
 * @param {object} on
 * @param {(from: Place, to: Place, zoom: number) => void} on.drag
 * @param {(spot: Place, event: PointerEvent) => void} on.tap
 * @param {(spot: Place) => ((to: Place) => void) | null} [on.grab] What a drag from there moves, in
 * place of the map.
 * @param {(spot: Place | null) => void} on.hover
 */
function watchGestures(canvas, on) {
  /** A finger may wander this many pixels and still be tapping. */
  const SLOP = 6;
  /** @type {Map<number, Place>} */
  const pointers = new Map();
  let isDrag = false;
  /** @type {((to: Place) => void) | null | undefined} */
  let held = null;

  /** @type {(event: MouseEvent) => Place} */
  const spotOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const grip = () => {
    const [first, second = first] = pointers.values();
    return { middle: between(first, second, 0.5), spread: distance(first, second) };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, spotOf(event));
    isDrag = pointers.size > 1;
    held = isDrag ? null : on.grab?.(spotOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return on.hover(spotOf(event));
    isDrag ||= distance(last, spotOf(event)) > SLOP;
    if (!isDrag) return;
    if (held) return held(spotOf(event));
    const from = grip();
    pointers.set(event.pointerId, spotOf(event));
    const to = grip();
    on.drag(from.middle, to.middle, from.spread && to.spread ? to.spread / from.spread : 1);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !isDrag) on.tap(spotOf(event), event);
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => on.hover(null));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
      // A trackpad's pinch comes as small turns of the wheel with the control key down.
      const zoom = Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0018));
      on.drag(spotOf(event), spotOf(event), clamp(zoom, 0.5, 2));
    },
    { passive: false },
  );
}
