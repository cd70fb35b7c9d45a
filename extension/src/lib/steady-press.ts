// A notice that arrives while a button is held down moves the button, and the browser then clicks nothing.

const STILL_PX = 6;

/** Gives a press to the button or link where it began, for as long as the pointer itself stays still. */
export function keepPressesSteady(): void {
  addEventListener("pointerdown", (down) => {
    const pressed = down.target instanceof Element && down.target.closest("button, a[href]");
    if (!pressed || down.pointerType !== "mouse" || down.button !== 0) return;
    const held = new AbortController();
    function onMove({ clientX, clientY }: PointerEvent) {
      if (Math.hypot(clientX - down.clientX, clientY - down.clientY) > STILL_PX) letGo();
    }
    const letGo = () => {
      pressed.releasePointerCapture(down.pointerId);
      held.abort();
    };
    pressed.setPointerCapture(down.pointerId);
    addEventListener("pointermove", onMove, held);
    addEventListener("lostpointercapture", () => held.abort(), held);
  });
}
