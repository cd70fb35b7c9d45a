// Tells the page's print() that an action is under way. See engine/tab/printing.ts.

const ACTION_MS = 10_000;

let actedAt = Number.NEGATIVE_INFINITY;

function answer(event: Event): void {
  if (performance.now() - actedAt < ACTION_MS) event.preventDefault();
}

export function holdPrinting(): void {
  actedAt = performance.now();
  addEventListener("errand-print", answer);
}
