// Whether the user is pointing at something in this frame. What they do meanwhile is no step of a recording.
let pickers = 0;

export const isPicking = (): boolean => pickers > 0;

/** Returns the function that ends it. */
export function beginPicking(): () => void {
  pickers++;
  return () => void pickers--;
}
