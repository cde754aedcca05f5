// Gamepads send no events for their buttons, so they are read on a timer while one is plugged in.
import { BUTTON, directionOf } from "./buttons.js";

const POLL_MS = 25;
const STICK_PUSHED = 0.6;
const STICK_RELEASED = 0.4;
// By their numbers in the standard mapping.
const BINDINGS = Object.entries({
  0: "action", 1: "undo", 3: "restart", 5: "restart", 8: "fly", 9: "menu",
  12: "up", 13: "down", 14: "left", 15: "right",
});

/**
 * @param {Gamepad} pad
 * @param {number} before what was held at the last reading
 */
function buttonsHeldOn({ axes: [x = 0, y = 0], buttons }, before) {
  const tilted = directionOf(x, y, STICK_RELEASED);
  let held = tilted & before || directionOf(x, y, STICK_PUSHED);
  for (const [number, name] of BINDINGS) {
    const button = buttons[Number(number)];
    held |= button && button.pressed ? BUTTON[name] : 0;
  }
  return held;
}

/** @param {import("./player.js").Player} player */
export function listenToGamepads(player) {
  let timer = 0;
  let held = 0;
  const poll = () => {
    const pads = navigator.getGamepads().flatMap((pad) => pad || []);
    const before = held;
    held = pads.reduce((all, pad) => all | buttonsHeldOn(pad, before), 0);
    if (held & ~before) {
      player.setKeyNames(true);
      player.sound.allow();
    }
    player.hold("gamepads", held);
    clearTimeout(timer);
    timer = pads.length ? setTimeout(poll, POLL_MS) : 0;
  };
  addEventListener("gamepadconnected", poll);
}
