// The game's main loop. The game's clock ticks sixty times a second whatever the screen's rate.
// Input is handled as it arrives, and nothing at all runs while the game is waiting for it.
import { Wasm } from "./wasm.js";

const FRAME_MS = 1000 / 60;
const LONGEST_REST_MS = 600000;
const UNTIL_PRESSED = 0x7fffffff; // as in runtime/play/rest.h
const WORK_MS = 8; // the longest run of steps before the browser gets to draw
// A turn that takes longer than this is cancelled, so that the player can press undo. It is then
// tried again with twice the time.
const FIRST_TURN_MS = 500;
const LONGEST_TURN_MS = 8000;

export class Player {
  /**
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} pack
   * @param {import("./save.js").Save} save
   * @param {import("./display.js").Display} display
   * @param {import("./sound.js").Sound} sound
   */
  constructor(module, pack, save, display, sound) {
    this.save = save;
    this.display = display;
    this.sound = sound;
    /** @type {Map<string, number>} the buttons that each key, finger or pad holds */
    this.holders = new Map();
    this.clock = performance.now();
    this.turnMs = FIRST_TURN_MS;
    this.deadline = 0;
    this.isOverdue = false;
    this.frameRequest = 0;
    this.timer = 0;
    this.namesPad = false;
    /** @type {Wasm} */
    this.wasm = new Wasm(module, {
      is_overdue: () => performance.now() > this.deadline,
      keep_save: (address, size) => save.write(this.wasm.bytes(address, size)),
      show_patch: (address, ...patch) => display.show(this.wasm.memory.buffer, address, patch),
      order_song: (song) => sound.playSong(song),
      order_effect: (effect) => sound.playEffect(effect),
    });
    this.call = this.wasm.call;
    const { bytes, isOwn } = save.read();
    const { width, height } = display.canvas;
    this.call.game_start(this.wasm.put(pack), this.wasm.put(bytes), bytes.length, Number(isOwn),
      Math.round(FRAME_MS * 1000), width, height);
    display.watch(() => this.resize());
    addEventListener("focus", () => {
      this.attend();
      this.run();
    });
    this.run();
  }

  resize() {
    this.display.fit();
    this.call.game_resize(this.display.canvas.width, this.display.canvas.height);
    this.draw();
  }

  sample() {
    this.call.game_sample([...this.holders.values()].reduce((all, held) => all | held, 0));
    this.clock += FRAME_MS;
  }

  catchUp() {
    const now = performance.now();
    // Levels are seeded from the clock, so a long pause is shortened to a length that still varies.
    this.clock = now - (Math.max(now - this.clock, -FRAME_MS) % LONGEST_REST_MS);
    while (this.clock + FRAME_MS / 2 < now) {
      this.sample();
    }
  }

  // Called when the player uses this tab. It picks up any progress that was saved in another tab.
  attend() {
    if (this.save.hasChangedInAnotherTab()) {
      const { bytes } = this.save.read();
      this.call.game_adopt_save(this.wasm.put(bytes), bytes.length);
    }
    this.catchUp();
  }

  // Steps the game, and returns the milliseconds until it needs another step. A turn that times out
  // blocks the whole tab, so it is tried again only while the page has the focus.
  work() {
    const began = performance.now();
    let isBusy;
    do {
      this.deadline = performance.now() + this.turnMs;
      isBusy = this.call.game_step();
    } while (isBusy && performance.now() < began + WORK_MS);
    this.isOverdue = isBusy > 0 && performance.now() > this.deadline;
    if (this.isOverdue) {
      this.turnMs = Math.min(2 * this.turnMs, LONGEST_TURN_MS);
      return document.hasFocus() ? 0 : UNTIL_PRESSED;
    }
    const restMs = isBusy ? 0 : this.call.game_rest_ms();
    this.turnMs = restMs && performance.now() < began + WORK_MS ? FIRST_TURN_MS : this.turnMs;
    return restMs;
  }

  draw() {
    this.call.game_draw(Number(this.display.isBlank));
    const level = this.call.game_level();
    if (document.body.dataset.level !== String(level)) {
      document.body.dataset.level = String(level); // for a page around this one
      this.display.canvas.setAttribute("aria-label", level ? `Level ${level}` : document.title);
    }
  }

  run() {
    cancelAnimationFrame(this.frameRequest);
    clearTimeout(this.timer);
    this.catchUp();
    const restMs = this.work();
    this.draw();
    // A hidden tab gets no frames, so the game stands still there.
    const runNextFrame = () => (this.frameRequest = requestAnimationFrame(() => this.run()));
    if (restMs <= FRAME_MS) {
      runNextFrame();
    } else if (restMs < UNTIL_PRESSED) {
      this.timer = setTimeout(() => (document.hidden ? runNextFrame() : this.run()), restMs);
    }
  }

  // After a turn has timed out, all the input that queued up behind it is delivered before it is
  // retried.
  answer() {
    if (!this.isOverdue) {
      this.run();
    }
  }

  /**
   * Gives the game an input, and shows its answer.
   * @param {string} name of the runtime's function
   * @param {number[]} values
   */
  tell(name, ...values) {
    this.attend();
    this.call[name](...values);
    this.answer();
  }

  /**
   * @param {string} holder
   * @param {number} buttons all that it now holds
   */
  hold(holder, buttons) {
    if (buttons === (this.holders.get(holder) || 0)) {
      return;
    }
    this.attend();
    this.holders.set(holder, buttons);
    this.sample();
    this.answer();
  }

  releaseAll() {
    [...this.holders.keys()].forEach((holder) => this.hold(holder, 0));
  }

  /** @param {boolean} isPad whether hints are to name a gamepad's buttons */
  nameKeys(isPad) {
    if (isPad !== this.namesPad) {
      this.namesPad = isPad;
      this.call.game_name_keys(Number(isPad));
    }
  }
}
