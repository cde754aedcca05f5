// PuzzleScript's keys. They are matched by letter, so Z undoes on any layout. A key's position is
// used only where the layout has no Latin letter on it.
import { BUTTON } from "./buttons.js";

const KEYS = {
  up: ["arrowup", "w"],
  down: ["arrowdown", "s"],
  left: ["arrowleft", "a"],
  right: ["arrowright", "d"],
  action: ["x", "c", " ", "enter"],
  undo: ["z", "u"],
  restart: ["r"],
  menu: ["escape"],
  fly: ["g"],
};

/** @param {KeyboardEvent} event */
function buttonOf({ key, code }) {
  const name = (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
  const binding = Object.entries(KEYS).find(([, names]) => names.includes(name));
  return binding ? BUTTON[binding[0]] : 0;
}

/** @param {import("./player.js").Player} player */
export function listenToKeyboard(player) {
  addEventListener("keydown", (event) => {
    const button = buttonOf(event);
    if (!button || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    event.preventDefault(); // otherwise the page around a frame would scroll
    if (!event.repeat) {
      player.setKeyNames(false);
      player.hold(event.code || event.key, button);
    }
  });
  addEventListener("keyup", (event) => {
    player.hold(event.code || event.key, 0);
    if (event.key === "Meta") {
      player.releaseAll(); // macOS reports no releases of other keys while it is held
    }
  });
  addEventListener("blur", () => player.releaseAll());
}
