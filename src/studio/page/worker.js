// Runs the compiler (../compiler/maker.c) on a thread of its own, so that typing never waits for it.
// Each job gets a fresh instance of the module, so a job that fails cannot affect the next.
import { pipeBytes, unpack } from "../../../platform/web/page/bytes.js";
import { Wasm } from "../../../platform/web/page/wasm.js";

/**
 * @typedef {{isError: boolean, line: number, column: number, width: number, message: string, fix: string}}
 *   Diagnostic
 * @typedef {{title: string, levels: number, exportErrors: string[], files: Record<string, Uint8Array>}}
 *   Output
 *   The files are listed by extension, such as ".gba". A target that cannot be made has an error instead.
 * @typedef {{diagnostics: Diagnostic[], output?: Output}} Build
 */

/** @type {Promise<WebAssembly.Module>} */
let compiler;

class Job {
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    /** @type {Diagnostic[]} */
    this.diagnostics = [];
    /** @type {Record<string, Uint8Array>} */
    this.outputs = {};
    /** @type {string[]} */
    this.exportErrors = [];
    /** @type {Wasm} */
    this.wasm = new Wasm(module, {
      on_diagnostic: (isError, line, column, width, message, fix) => this.diagnostics.push(
        { isError: isError > 0, line, column, width, message: this.text(message), fix: this.text(fix) }),
      on_output: (name, address, size) => {
        this.outputs[this.text(name)] = this.wasm.bytes(address, size).slice();
      },
      on_export_error: (message) => this.exportErrors.push(this.text(message)),
      parse_json_string: (address, size) => this.parseJsonString(this.wasm.bytes(address, size)),
      // The C library looks for an environment when it opens a locale, and is told that it is empty.
      environ_sizes_get: (...sizes) => sizes.forEach((address) => this.wasm.bytes(address, 4).fill(0)),
    });
  }

  /** @param {number} address of a C string, or 0 for none */
  text(address) {
    const bytes = this.wasm.bytes(address);
    return address ? new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))) : "";
  }

  /**
   * Overwrites a JSON string with its text, and returns the size of that; or 0 if it is not JSON.
   * @param {Uint8Array} bytes
   */
  parseJsonString(bytes) {
    try {
      return new TextEncoder().encodeInto(JSON.parse(new TextDecoder().decode(bytes)), bytes).written;
    } catch {
      return 0;
    }
  }

  /** @param {Uint8Array} file */
  extract(file) {
    this.wasm.call.maker_extract(this.wasm.put(file), file.length);
    return { error: this.diagnostics[0], text: new TextDecoder().decode(this.outputs.text) };
  }

  /**
   * @param {string} text
   * @param {number} startLevel
   * @returns {Promise<Build>}
   */
  async build(text, startLevel) {
    const { wasm, diagnostics, exportErrors } = this;
    const source = new TextEncoder().encode(text);
    if (!wasm.call.maker_compile(wasm.put(source), source.length, startLevel)) {
      return { diagnostics };
    }
    const deflated = await pipeBytes(this.outputs.pack, new CompressionStream("deflate"));
    this.outputs = {};
    wasm.call.maker_export(wasm.put(deflated), deflated.length);
    const title = this.text(wasm.call.maker_title());
    const levels = wasm.call.maker_level_count();
    return { diagnostics, output: { title, levels, exportErrors, files: this.outputs } };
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
