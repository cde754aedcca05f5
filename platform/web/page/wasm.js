// An instance of a WebAssembly module, with helpers for copying bytes into and out of its memory.

/** @typedef {Record<string, (...values: number[]) => unknown>} Hooks */
/** @typedef {Record<string, (...values: number[]) => number>} Functions */

export class Wasm {
  /**
   * @param {WebAssembly.Module} module
   * @param {Hooks} hooks the imports that this copy will call
   */
  constructor(module, hooks) {
    /** @type {Record<string, Hooks>} */
    const imports = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      const missingImport = () => {
        throw new Error(`${name} is not available`);
      };
      imports[group] = { ...imports[group], [name]: hooks[name] || missingImport };
    }
    const { exports } = new WebAssembly.Instance(module, imports);
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.call = /** @type {Functions} */ (exports);
    this.call._initialize();
  }

  /**
   * A view that is good until the module next takes memory.
   * @param {number} address
   * @param {number} [size]
   */
  bytes(address, size) {
    return new Uint8Array(this.memory.buffer, address >>> 0, size);
  }

  /**
   * Copies bytes in, and returns their address.
   * @param {Uint8Array} bytes
   */
  put(bytes) {
    const address = this.call.reserve(bytes.length);
    this.bytes(address).set(bytes);
    return address;
  }
}
