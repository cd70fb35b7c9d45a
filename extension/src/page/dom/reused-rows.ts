// The rows of lists that draw only what is in view. Scrolling may put such an element to use for another row.
let racks: Element[] = [];

/** Notes the parents of such rows. */
export function noteRacks(found: Element[]): void {
  racks = found;
}

export function reusedRowOf(el: Element): Element | undefined {
  const rack = racks.find((parent) => parent !== el && parent.contains(el));
  return rack && [...rack.children].find((row) => row.contains(el));
}
