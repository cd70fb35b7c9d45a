// Scrolling in the uneven steps of a wheel.

/** A step to the end of a long page takes no more turns than this. */
const MAX_TURNS = 10;
const TURN_PIXELS = 110;

export async function scrollInTurns(pane: Element, side: "left" | "top", distance: number): Promise<void> {
  const turns = Math.min(Math.ceil(Math.abs(distance) / TURN_PIXELS), MAX_TURNS);
  let rest = distance;
  for (let left = turns; left > 0; left--) {
    const step = left === 1 ? rest : (rest / left) * (0.6 + Math.random() * 0.8);
    pane.scrollBy({ [side]: step, behavior: "instant" });
    rest -= step;
    await new Promise((resolve) => setTimeout(resolve, 30 + Math.random() * 90));
  }
}
