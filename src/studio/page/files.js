// Takes in files that are picked, dropped or pasted, and downloads files.
import { element } from "../../../platform/web/page/elements.js";

const KEEP_DOWNLOAD_MS = 60000;
const MAX_NAME_LENGTH = 60;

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
 * @param {string} extension with its dot
 */
export function download(contents, title, extension) {
  const words = title.normalize().toLowerCase().replace(/['’]/g, "").match(/[\p{L}\p{M}\p{N}]+/gu);
  const name = words ? [...words.join("-")].slice(0, MAX_NAME_LENGTH).join("") : "game";
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name + extension }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}
