// The page's side of worker.js.
import { embeddedText } from "../../../platform/web/page/elements.js";

export class Compiler {
  constructor() {
    const script = new Blob([embeddedText("worker")], { type: "text/javascript" });
    this.worker = new Worker(URL.createObjectURL(script));
    this.worker.postMessage(embeddedText("compiler"));
  }

  /** @param {object} job */
  send(job) {
    const { port1, port2 } = new MessageChannel();
    this.worker.postMessage(job, [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => {
        port1.close();
        (data.failure ? reject : resolve)(data.failure || data);
      };
    });
  }

  /**
   * Returns the game's text in a file, which may be an exported page, or an error if it has none.
   * @param {Uint8Array} file
   * @returns {Promise<{error?: import("./worker.js").Diagnostic, text: string}>}
   */
  extract(file) {
    return this.send({ file });
  }

  /**
   * @param {string} text
   * @param {number} startLevel counting from 1; 0 for the title
   * @returns {Promise<import("./worker.js").Build>}
   */
  build(text, startLevel) {
    return this.send({ text, startLevel }).catch((failure) => {
      const message = `the compiler could not finish in this browser (${failure})`;
      const fix = "build the game with Tesela's command line";
      return { diagnostics: [{ isError: true, line: 0, column: 0, width: 0, message, fix }] };
    });
  }
}
