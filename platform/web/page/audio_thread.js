// The main thread's side of speaker.js. Its audio thread runs only while there is something to
// hear.
import { embeddedText } from "./elements.js";

const SAMPLE_RATE = 32768;

export class AudioThread {
  /**
   * @param {{code: Uint8Array, pack: Uint8Array}} parts the runtime and the game
   * @param {number} bufferSeconds
   */
  constructor(parts, bufferSeconds) {
    this.context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: bufferSeconds });
    this.port = this.connect(parts);
    this.requestsSent = 0;
    this.isQuiet = false;
  }

  /** @param {object} processorOptions */
  async connect(processorOptions) {
    const { context } = this;
    // A sandboxed frame, and a file on disk, may not load a blob's address.
    const source = encodeURIComponent(embeddedText("speaker"));
    await context.audioWorklet.addModule(`data:text/javascript,${source}`);
    const node = new AudioWorkletNode(context, "speaker", { numberOfInputs: 0, processorOptions });
    node.connect(context.destination);
    node.port.onmessage = ({ data: requestsHandled }) => {
      this.isQuiet = requestsHandled === this.requestsSent;
      this.resumeOrSuspend();
    };
    return node.port;
  }

  resumeOrSuspend() {
    this.context[this.isQuiet || document.hidden ? "suspend" : "resume"]();
  }

  /**
   * @param {string} name
   * @param {number} number
   */
  request(name, number) {
    this.port.then((port) => port.postMessage([name, number]));
    this.requestsSent++;
    this.isQuiet = false;
    this.resumeOrSuspend();
  }
}
