// The compiler, on a thread of its own so that typing never waits for it.
import { filtered, unpack } from "../../../platform/web/page/bytes.js";
import { Wasm } from "../../../platform/web/page/wasm.js";

/**
 * @typedef {{isError: boolean, line: number, column: number, width: number, message: string, fix: string}}
 *   Diagnostic
 * @typedef {{title: string, levels: number, misfits: string[], files: Record<string, Uint8Array>}} Product
 *   Its files go by their extensions. A ROM that does not fit is empty.
 * @typedef {{diagnostics: Diagnostic[], product?: Product}} Build
 */

const ROM_FORMATS = ["gba", "nds"]; // as in src/export/rom.c

/** @type {Promise<WebAssembly.Module>} */
let compiler;

class Job {
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    /** @type {Diagnostic[]} */
    this.diagnostics = [];
    this.delivered = new Uint8Array();
    /** @type {Wasm} */
    this.wasm = new Wasm(module, {
      report: (isError, line, column, width, message, fix) => this.diagnostics.push(
        { isError: isError > 0, line, column, width, message: this.text(message), fix: this.text(fix) }),
      deliver: (address, size) => (this.delivered = this.wasm.bytes(address, size).slice()),
      // The C library looks for an environment when it opens a locale, and is told that it is empty.
      environ_sizes_get: (...sizes) => sizes.forEach((address) => this.wasm.bytes(address, 4).fill(0)),
    });
  }

  /** @param {number} address of a C string, or 0 for none */
  text(address) {
    const bytes = this.wasm.bytes(address);
    return address ? new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))) : "";
  }

  /** @param {Uint8Array} file */
  extract(file) {
    const problem = this.text(this.wasm.call.maker_extract(this.wasm.put(file), file.length));
    return { problem, text: this.delivered };
  }

  /**
   * @param {string} text
   * @param {number} startLevel
   * @returns {Promise<Build>}
   */
  async build(text, startLevel) {
    const { wasm, diagnostics } = this;
    const source = new TextEncoder().encode(text);
    const job = wasm.call.maker_compile(wasm.put(source), source.length, startLevel);
    if (!job) {
      return { diagnostics };
    }
    const deflated = await filtered(this.delivered, new CompressionStream("deflate"));
    wasm.call.maker_page(job, wasm.put(deflated), deflated.length);
    /** @type {Product["files"]} */
    const files = { html: this.delivered };
    const misfits = [];
    for (const [format, extension] of ROM_FORMATS.entries()) {
      misfits.push(this.text(wasm.call.maker_rom(job, format)));
      files[extension] = this.delivered;
    }
    const title = this.text(wasm.call.maker_title(job));
    const levels = wasm.call.maker_levels(job);
    return { diagnostics, product: { title, levels, misfits: misfits.filter(Boolean), files } };
  }
}

// The first message is the compiler. Each later one is a job, with a port for its answer.
onmessage = async ({ data, ports: [port] }) => {
  if (!port) {
    compiler = unpack(data, "gzip").then((code) => WebAssembly.compile(code));
    return;
  }
  try {
    const job = new Job(await compiler);
    port.postMessage(data.file ? job.extract(data.file) : await job.build(data.text, data.startLevel));
  } catch (error) {
    port.postMessage({ failure: String(error) });
  }
};
