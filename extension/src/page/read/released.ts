// Reading as Errand 0.1.0 did. Workflows and watches have stored its names and its lines, and are compared with those.

let released = false;

export const isReleased = (): boolean => released;

function within<T>(mode: boolean, read: () => T): T {
  const before = released;
  released = mode;
  try {
    return read();
  } finally {
    released = before;
  }
}

export const asReleased = <T>(read: () => T): T => within(true, read);

export const asToday = <T>(read: () => T): T => within(false, read);
