// The audio thread. It has its own copy of the runtime, so a slow turn cannot leave a gap in the music.
import { Wasm } from "./wasm.js";

const QUANTA_BEFORE_SLEEP = 512; // two seconds

class Speaker extends AudioWorkletProcessor {
  /** @param {{processorOptions: {code: Uint8Array, pack: Uint8Array}}} options */
  constructor({ processorOptions: { code, pack } }) {
    super();
    this.wasm = new Wasm(new WebAssembly.Module(code), {});
    this.wasm.call.speaker_start(this.wasm.put(pack));
    this.silentQuanta = 0;
    this.requestsHandled = 0;
    this.port.onmessage = ({ data: [request, number] }) => {
      this.wasm.call[request](number);
      this.silentQuanta = 0;
      this.requestsHandled++;
    };
  }

  /**
   * @param {unknown} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, [[output]]) {
    const address = this.wasm.call.speaker_render();
    if (address) {
      output.set(new Float32Array(this.wasm.memory.buffer, address, output.length));
    } else if (++this.silentQuanta % QUANTA_BEFORE_SLEEP === 0) {
      this.port.postMessage(this.requestsHandled);
    }
    return true;
  }
}

registerProcessor("speaker", Speaker);
