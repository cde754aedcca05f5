// Converts bytes to and from the form in which a page holds them: compressed, and in base 64.

/** @param {string} text */
export function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = characters.charCodeAt(i);
  }
  return bytes;
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {Uint8Array} bytes
 * @param {GenericTransformStream} filter
 */
export async function pipeBytes(bytes, filter) {
  const stream = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Uint8Array(await new Response(stream.pipeThrough(filter)).arrayBuffer());
}

/**
 * @param {string} text
 * @param {"gzip" | "deflate"} format
 */
export function unpack(text, format) {
  return pipeBytes(fromBase64(text), new DecompressionStream(format));
}
