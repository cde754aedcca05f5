// Mouse and touch input, both on the picture and on the on-screen buttons that a touch screen gets.
import { BUTTON, directionOf } from "./buttons.js";
import { element } from "./elements.js";

/** @typedef {import("./player.js").Player} Player */

const SWIPE_PIXELS = 24;
const DRAG_PIXELS = 72; // for each further step of a swipe that goes on
const DPAD_DEAD_ZONE_PIXELS = 10;

/**
 * Follows each pointer that goes down on `target`, wherever it then goes.
 * @param {HTMLElement} target
 * @param {(down: PointerEvent) => {move: (event: PointerEvent) => void, end: (event: PointerEvent) => void}
 * } begin
 */
function trackPointers(target, begin) {
  /** @type {Map<number, ReturnType<begin>>} */
  const gestures = new Map();
  target.addEventListener("pointerdown", (event) => {
    if (event.button === 0) {
      target.setPointerCapture(event.pointerId);
      gestures.set(event.pointerId, begin(event));
    }
  });
  target.onpointermove = target.onpointerup = target.onpointercancel = (event) => {
    const gesture = gestures.get(event.pointerId);
    if (gesture && event.type === "pointermove") {
      gesture.move(event);
    } else if (gesture) {
      gestures.delete(event.pointerId);
      gesture.end(event);
    }
  };
}

/**
 * On the board a tap is the action button, as in PuzzleScript. A click that only brings the keyboard to
 * the game must not cost a move.
 * @param {Player} player
 * @param {PointerEvent} event
 * @param {boolean} hadFocus
 */
function tap(player, event, hadFocus) {
  const isOnBoard = player.call.game_level() > 0;
  if (isOnBoard && event.pointerType === "touch") {
    player.sendInput("game_press", BUTTON.action);
  } else if (hadFocus || !isOnBoard) {
    player.sendInput("game_click", ...player.display.pixelAt(event));
  }
}

/** @param {Player} player */
function listenToPicture(player) {
  const { display } = player;
  trackPointers(display.container, (down) => {
    const hadFocus = document.hasFocus();
    let from = down;
    return {
      move(event) {
        const minLength = from === down ? SWIPE_PIXELS : DRAG_PIXELS;
        const direction = directionOf(event.clientX - from.clientX, event.clientY - from.clientY, minLength);
        if (direction) {
          from = event;
          player.sendInput("game_press", direction);
        }
      },
      end(event) {
        if (from === down && event.type === "pointerup") {
          tap(player, event, hadFocus);
        }
      },
    };
  });
  display.container.addEventListener("pointermove", (event) => {
    if (!event.buttons) {
      player.sendInput("game_point", ...display.pixelAt(event));
    }
  });
}

/**
 * @param {Player} player
 * @param {HTMLElement} control
 * @param {(event: PointerEvent) => number} buttonAt
 */
function listenToControl(player, control, buttonAt) {
  const hold = (/** @type {number} */ button) => {
    control.dataset.held = Object.keys(BUTTON).find((name) => BUTTON[name] === button) || "";
    player.setKeyNames(false);
    player.hold(`#${control.id}`, button);
  };
  trackPointers(control, (down) => {
    hold(buttonAt(down));
    return { move: (event) => hold(buttonAt(event)), end: () => hold(0) };
  });
}

/** @param {Player} player */
export function listenToPointers(player) {
  listenToPicture(player);
  for (const name of ["action", "undo", "restart", "menu", "fly"]) {
    listenToControl(player, element(name, HTMLElement), () => BUTTON[name]);
  }
  const cross = element("cross", HTMLElement);
  listenToControl(player, cross, ({ clientX, clientY }) => {
    const { x, y, width, height } = cross.getBoundingClientRect();
    return directionOf(clientX - x - width / 2, clientY - y - height / 2, DPAD_DEAD_ZONE_PIXELS);
  });
  // On a laptop with a touch screen, the buttons appear at the first touch and go at a key press.
  addEventListener("touchend", () => document.body.classList.add("touched"));
  addEventListener("keydown", () => document.body.classList.remove("touched"));
  element("controls", HTMLElement).oncontextmenu = (event) => event.preventDefault();
}
