// The runtime's buttons, as in runtime/play/buttons.h.

/** @type {Record<string, number>} */
export const BUTTON = {
  up: 1, down: 2, left: 4, right: 8, action: 16, undo: 32, restart: 64, menu: 128, fly: 256,
};

/**
 * The direction that an offset is nearest to, or 0 if it is shorter than `minLength`.
 * @param {number} x
 * @param {number} y
 * @param {number} minLength
 */
export function directionOf(x, y, minLength) {
  if (Math.hypot(x, y) < minLength) {
    return 0;
  }
  if (Math.abs(x) > Math.abs(y)) {
    return x < 0 ? BUTTON.left : BUTTON.right;
  }
  return y < 0 ? BUTTON.up : BUTTON.down;
}
