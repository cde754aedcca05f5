// Syntax colours for the editor's lines. They come from simple patterns, and not from the compiler.
import { make } from "./make.js";

const HEADING = /^\s*(=+|objects|legend|sounds|collisionlayers|rules|winconditions|levels)\s*$/i;
const MESSAGE = /^[^(]*\bmessage\s|^\s*(question|success|failure|credits|wrong|right(?!.*\[))\s/i;
const HIGHLIGHTED = /(#(?:[0-9a-f]{3}){1,2}\b|->|[[\]|]|^\s*message\s.*)/i;

/**
 * Cuts a line into code and comments, which nest.
 * @param {string} line
 * @param {number} depth how deeply comments are nested at its start
 */
export function splitComments(line, depth) {
  /** @type {{text: string, isComment: boolean}[]} */
  const parts = [];
  const isPlain = depth === 0 && (!line.includes("(") || MESSAGE.test(line));
  for (const text of isPlain ? [line] : line.split(/([()])/)) {
    depth += text === "(" ? 1 : 0;
    parts.push({ text, isComment: depth > 0 });
    depth -= text === ")" && depth > 0 ? 1 : 0;
  }
  return { parts, depth };
}

/** @param {string} text */
function highlight(text) {
  const kind = text.startsWith("#") ? "swatch" : text.length > 2 ? "speech" : "sign";
  const span = make("span", kind, text);
  span.style.textDecorationColor = kind === "swatch" ? text : "";
  return span;
}

/**
 * @param {string} line
 * @param {number} depth how deeply comments are nested at its start
 */
export function colour(line, depth) {
  return splitComments(line, depth).parts.flatMap(({ text, isComment }) => {
    if (isComment || HEADING.test(text)) {
      return make("span", isComment ? "comment" : "heading", text);
    }
    return text.split(HIGHLIGHTED).map((piece, index) => (index % 2 ? highlight(piece) : piece));
  });
}
