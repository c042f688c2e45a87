// Gamepads that a test holds, in place of the browser's.

/** Give this as a page's `init`. It starts with two empty slots. */
export function withoutPads() {
  window.pads = [null, null];
  navigator.getGamepads = () => {
    dispatchEvent(new Event('polled'));
    return window.pads;
  };
}

/** `pressed` lists buttons by number. Waits until the page has read the pad. */
export function setPad(page, slot, { mapping = 'standard', axes = [0, 0, 0, 0], pressed = [] }) {
  const buttons = Array.from({ length: mapping ? 17 : 12 }, (_, i) => pressed.includes(i));
  const pad = {
    connected: true,
    mapping,
    axes,
    buttons: buttons.map((down) => ({ pressed: down, value: Number(down) })),
  };
  return page.evaluate(
    ([index, state]) => {
      window.pads[index] = state;
      return new Promise((resolve) => addEventListener('polled', () => resolve(), { once: true }));
    },
    [slot, pad],
  );
}
