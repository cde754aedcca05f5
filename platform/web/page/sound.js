// Passes the game's orders to the audio thread, which runs only while there is something to hear.
// Browsers allow sound only after the player's first input, so effects before that are dropped.
import { embedded } from "./elements.js";

const SAMPLE_RATE = 32768;
const BUFFER_SECONDS = 0.03; // the shortest would wake the browser so often as to double the cost of music
const NO_SONG = 0xffff;

export class Sound {
  /**
   * @param {Uint8Array} code the runtime
   * @param {Uint8Array} pack
   */
  constructor(code, pack) {
    this.processorOptions = { code, pack };
    /** @type {{context: AudioContext, port: Promise<MessagePort>} | null} */
    this.speaker = null;
    this.song = NO_SONG;
    this.ordersGiven = 0;
    this.isQuiet = false;
    // Which of these counts as input differs between browsers.
    for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
      addEventListener(type, () => this.allow(), true);
    }
    document.addEventListener("visibilitychange", () => this.runOrSleep());
  }

  // The player has done something. A page that is served over plain HTTP has no audio thread.
  allow() {
    if (!this.speaker && isSecureContext) {
      const context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: BUFFER_SECONDS });
      this.speaker = { context, port: this.connect(context) };
      this.playSong(this.song);
    }
    this.runOrSleep();
  }

  /** @param {AudioContext} context */
  async connect(context) {
    // A sandboxed frame, and a file on disk, may not load a blob's address.
    await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(embedded("speaker"))}`);
    const { processorOptions } = this;
    const node = new AudioWorkletNode(context, "speaker", { numberOfInputs: 0, processorOptions });
    node.connect(context.destination);
    node.port.onmessage = ({ data: ordersTaken }) => {
      this.isQuiet = ordersTaken === this.ordersGiven;
      this.runOrSleep();
    };
    return node.port;
  }

  runOrSleep() {
    if (this.speaker) {
      this.speaker.context[this.isQuiet || document.hidden ? "suspend" : "resume"]();
    }
  }

  /** @param {number} song */
  playSong(song) {
    this.song = song;
    this.order("speaker_song", song);
  }

  /** @param {number} sound */
  playEffect(sound) {
    this.order("speaker_effect", sound);
  }

  /**
   * @param {string} name
   * @param {number} number
   */
  order(name, number) {
    if (this.speaker) {
      this.speaker.port.then((port) => port.postMessage([name, number]));
      this.ordersGiven++;
      this.isQuiet = false;
      this.runOrSleep();
    }
  }
}
