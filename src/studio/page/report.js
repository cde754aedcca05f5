// What the page says about a build: the list of diagnostics, and the state of the downloads.
import { element } from "../../../platform/web/page/elements.js";
import { make } from "./make.js";

/** @typedef {import("./worker.js").Diagnostic} Diagnostic */

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Uint8Array} bytes */
function sizeOf({ length }) {
  return length < 1e6 ? `${Math.round(length / 1e3)} KB` : `${(length / 1e6).toFixed(1)} MB`;
}

/** @param {string} text */
export function sentence(text) {
  return text && `${text[0].toUpperCase()}${text.slice(1)}${text.endsWith("?") ? "" : "."}`;
}

/**
 * @param {Diagnostic} diagnostic
 * @param {(diagnostic: Diagnostic) => void} onChoose
 */
function listItem(diagnostic, onChoose) {
  const { isError, line, message, fix } = diagnostic;
  const item = make(line ? "button" : "div", isError ? "error" : "warning",
    make("b", "", line ? `Line ${line}` : "Game"),
    make("span", "", sentence(message), " ", make("i", "", sentence(fix))));
  item.onclick = line ? () => onChoose(diagnostic) : null;
  return item;
}

// Each download button names the extension of its target.
export const downloadButtons = [...document.querySelectorAll("button")].filter((b) => b.dataset.extension);

/** @param {Record<string, Uint8Array>} files */
function updateDownloads(files) {
  for (const button of downloadButtons) {
    const bytes = files[String(button.dataset.extension)];
    button.disabled = !bytes;
    element(`${button.id}-size`, HTMLElement).textContent = bytes ? ` · ${sizeOf(bytes)}` : "";
  }
}

/**
 * @param {import("./worker.js").Build} build
 * @param {(diagnostic: Diagnostic) => void} onChoose
 */
export function showBuild({ diagnostics, output }, onChoose) {
  const errors = diagnostics.filter((each) => each.isError).length;
  const warnings = diagnostics.length - errors;
  const state = output ? `Ready, with ${counted(output.levels, "level")}` : counted(errors, "error");
  const warningText = warnings ? ` and ${counted(warnings, "warning")}` : "";
  element("summary", HTMLElement).textContent = state + warningText;
  element("badge", HTMLElement).textContent = errors ? String(errors) : "";
  element("diagnostics", HTMLElement).replaceChildren(...diagnostics.map((each) => listItem(each, onChoose)));
  const exportErrors = output ? output.exportErrors : [];
  element("export-errors", HTMLElement).textContent = exportErrors.map(sentence).join("\n");
  document.body.dataset.state = errors ? "error" : warnings ? "warning" : "ready";
  updateDownloads(output ? output.files : {});
}

/**
 * @param {number} count of levels
 * @param {number} chosen 0 for the title
 */
export function listLevels(count, chosen) {
  const list = element("level", HTMLSelectElement);
  if (list.length !== count + 1) {
    const names = ["Title screen", ...Array.from({ length: count }, (_, index) => `Level ${index + 1}`)];
    list.replaceChildren(...names.map((name) => new Option(name)));
  }
  list.selectedIndex = Math.min(chosen, count);
}
