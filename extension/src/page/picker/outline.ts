// The highlight of what is being pointed at, which follows it as the page scrolls.
import { discard, layer, piece } from "../overlay/layer";

const MAX_BOXES = 60;

/** Draws a box around the first element and fainter ones around the rest. Returns the function that removes them. */
export function outline(elements: HTMLElement[]): () => void {
  const boxes = elements
    .slice(0, MAX_BOXES)
    .map((el, i) => ({ el, box: piece(i ? "picked part" : "picked", layer()) }));
  let frame = 0;
  const draw = () => {
    const rects = boxes.map(({ el }) => el.getBoundingClientRect());
    for (const [i, { left, top, width, height }] of rects.entries()) {
      boxes[i]?.box.style.setProperty("inset", `${top}px auto auto ${left}px`);
      boxes[i]?.box.style.setProperty("width", `${width}px`);
      boxes[i]?.box.style.setProperty("height", `${height}px`);
    }
    frame = requestAnimationFrame(draw);
  };
  draw();
  return () => {
    cancelAnimationFrame(frame);
    for (const { box } of boxes) discard(box);
  };
}
