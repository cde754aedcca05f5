// Files coming in, by picking, dropping or pasting, and going out.
import { element } from "../../../platform/web/page/elements.js";

const KEEP_DOWNLOAD_MS = 60000;
const LONGEST_NAME = 60;

/**
 * Text that is not UTF-8 is taken to be what Notepad used to save.
 * @param {Uint8Array} bytes
 */
export function decode(bytes) {
  /** @type {Record<string, string>} */
  const byteOrderMarks = { "255,254": "utf-16le", "254,255": "utf-16be" };
  const encoding = byteOrderMarks[bytes.slice(0, 2).join()] || "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @param {(file: Blob) => void} onFile */
export function listenForFiles(onFile) {
  const picker = element("picker", HTMLInputElement);
  element("open", HTMLElement).onclick = () => picker.click();
  picker.onchange = () => {
    Array.from(picker.files || []).forEach(onFile);
    picker.value = "";
  };
  // The game's frame would take the drop for itself, so a cover goes over everything.
  const cover = element("drop", HTMLElement);
  document.ondragenter = ({ dataTransfer }) => {
    cover.hidden = !dataTransfer || !dataTransfer.types.includes("Files");
  };
  cover.ondragover = (event) => event.preventDefault();
  cover.ondragleave = () => (cover.hidden = true);
  cover.ondrop = (event) => {
    event.preventDefault();
    cover.hidden = true;
    Array.from(event.dataTransfer ? event.dataTransfer.files : []).slice(0, 1).forEach(onFile);
  };
  document.onpaste = (event) => {
    const data = /** @type {DataTransfer} */ (event.clipboardData);
    const text = data.getData("text/plain");
    const isWhole = /^\s*<(!doctype|html)/i.test(text) || event.target !== element("source", HTMLElement);
    if (data.files.length || (text && isWhole)) {
      event.preventDefault();
      onFile(data.files[0] || new Blob([text]));
    }
  };
}

/**
 * @param {Uint8Array | string} contents
 * @param {string} title
 * @param {string} extension
 */
export function download(contents, title, extension) {
  const words = title.normalize().toLowerCase().replace(/['’]/g, "").match(/[\p{L}\p{M}\p{N}]+/gu);
  const name = words ? [...words.join("-")].slice(0, LONGEST_NAME).join("") : "game";
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}
