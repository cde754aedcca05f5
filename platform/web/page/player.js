// The game's main loop. The game's clock ticks sixty times a second whatever the screen's rate.
// Input is handled as it arrives, and nothing at all runs while the game is waiting for it.
import { Save } from "./save.js";
import { Wasm } from "./wasm.js";

const FRAME_MS = 1000 / 60;
const MAX_IDLE_MS = 600000;
const UNTIL_INPUT = 0x7fffffff; // as in runtime/play/play.h
const WORK_MS = 8; // the longest run of steps before the browser gets to draw
// A turn that takes longer than this is cancelled, so that the player can press undo. It is then
// tried again with twice the time.
const FIRST_TURN_MS = 500;
const MAX_TURN_MS = 8000;

export class Player {
  /**
   * @param {WebAssembly.Module} module
   * @param {Uint8Array} pack
   * @param {import("./display.js").Display} display
   * @param {import("./sound.js").Sound} sound
   */
  constructor(module, pack, display, sound) {
    this.display = display;
    this.sound = sound;
    /** @type {Map<string, number>} the buttons that each key, finger or pad holds */
    this.heldBySource = new Map();
    this.clock = performance.now();
    this.turnMs = FIRST_TURN_MS;
    this.deadline = 0;
    this.hasTimedOut = false;
    this.frameRequest = 0;
    this.timer = 0;
    this.showsPadKeys = false;
    /** @type {Wasm} */
    this.wasm = new Wasm(module, {
      is_timed_out: () => performance.now() > this.deadline,
      store_save: (buffer, address, size) => this.save.queue(buffer, this.wasm.bytes(address, size)),
      show_patch: (address, ...patch) => display.show(this.wasm.memory.buffer, address, patch),
      request_song: (song) => sound.playSong(song),
      request_effect: (effect) => sound.playEffect(effect),
    });
    this.call = this.wasm.call;
    const packAddress = this.wasm.put(pack);
    /** @type {Save} */
    this.save = new Save(this.wasm, packAddress, String(document.body.dataset.game));
    const { width, height } = display.canvas;
    this.call.game_start(packAddress, Math.round(FRAME_MS * 1000), width, height);
    display.watch(() => this.resize());
    addEventListener("focus", () => this.run());
    addEventListener("pagehide", () => this.savePending());
    document.addEventListener("visibilitychange", () => document.hidden && this.savePending());
    this.run();
  }

  // A hidden page gets no more steps, and a phone may discard it without any further event.
  savePending() {
    this.save.refresh();
    this.call.game_save_pending();
    this.save.flush();
  }

  resize() {
    this.display.fit();
    this.call.game_resize(this.display.canvas.width, this.display.canvas.height);
    this.draw();
  }

  sample() {
    this.call.game_sample([...this.heldBySource.values()].reduce((all, held) => all | held, 0));
    this.clock += FRAME_MS;
  }

  advanceClock() {
    const now = performance.now();
    // Levels are seeded from the clock, so a long pause is shortened to a length that still varies.
    this.clock = now - (Math.max(now - this.clock, -FRAME_MS) % MAX_IDLE_MS);
    while (this.clock + FRAME_MS / 2 < now) {
      this.sample();
    }
  }

  // Comes before every input and every run of steps. It does not rely on the storage event, which a
  // frozen tab misses.
  catchUp() {
    this.save.refresh();
    this.advanceClock();
  }

  // Steps the game, and returns the milliseconds until it needs another step. A turn that times out
  // blocks the whole tab, so it is tried again only while the page has the focus.
  stepGame() {
    const began = performance.now();
    let isBusy;
    do {
      this.deadline = performance.now() + this.turnMs;
      isBusy = this.call.game_step();
      this.save.flush();
    } while (isBusy && performance.now() < began + WORK_MS);
    this.hasTimedOut = isBusy > 0 && performance.now() > this.deadline;
    if (this.hasTimedOut) {
      this.turnMs = Math.min(2 * this.turnMs, MAX_TURN_MS);
      return document.hasFocus() ? 0 : UNTIL_INPUT;
    }
    const idleMs = isBusy ? 0 : this.call.game_idle_ms();
    this.turnMs = idleMs && performance.now() < began + WORK_MS ? FIRST_TURN_MS : this.turnMs;
    return idleMs;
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
    const idleMs = this.stepGame();
    this.draw();
    // A hidden tab gets no frames, so the game stands still there.
    const runNextFrame = () => (this.frameRequest = requestAnimationFrame(() => this.run()));
    if (idleMs <= FRAME_MS) {
      runNextFrame();
    } else if (idleMs < UNTIL_INPUT) {
      this.timer = setTimeout(() => (document.hidden ? runNextFrame() : this.run()), idleMs);
    }
  }

  // After a turn has timed out, all the input that queued up behind it is delivered before it is
  // retried.
  runUnlessTimedOut() {
    if (!this.hasTimedOut) {
      this.run();
    }
  }

  /**
   * Gives the game an input, and shows its answer.
   * @param {string} name of the runtime's function
   * @param {number[]} values
   */
  sendInput(name, ...values) {
    this.catchUp();
    this.call[name](...values);
    this.runUnlessTimedOut();
  }

  /**
   * @param {string} source
   * @param {number} buttons all that it now holds
   */
  hold(source, buttons) {
    if (buttons === (this.heldBySource.get(source) || 0)) {
      return;
    }
    this.catchUp();
    this.heldBySource.set(source, buttons);
    this.sample();
    this.runUnlessTimedOut();
  }

  releaseAll() {
    [...this.heldBySource.keys()].forEach((source) => this.hold(source, 0));
  }

  /** @param {boolean} isPad whether hints are to name a gamepad's buttons */
  setKeyNames(isPad) {
    if (isPad !== this.showsPadKeys) {
      this.showsPadKeys = isPad;
      this.call.game_set_key_names(Number(isPad));
    }
  }
}
