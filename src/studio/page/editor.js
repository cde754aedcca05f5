// The editor is a text area with invisible letters, as large as its text. Behind it, the lines that are
// near the view are drawn again with their numbers, colours and diagnostics.
import { element } from "../../../platform/web/page/elements.js";
import { colour, splitComments } from "./colouring.js";
import { make } from "./make.js";

/** @typedef {import("./worker.js").Diagnostic} Diagnostic */

const OVERSCAN_LINES = 60;
const MAX_COLOURED_LINE_LENGTH = 2000;

/**
 * Columns count characters, and JavaScript's strings count UTF-16 units.
 * @param {string} line
 * @param {Diagnostic} diagnostic
 */
function splitAtDiagnostic(line, { column, width }) {
  const characters = [...line];
  const before = characters.slice(0, column - 1).join("");
  return { before, marked: characters.slice(column - 1, column - 1 + width).join("") };
}

/**
 * Returns the most columns that the line can take on screen.
 * @param {string} line
 */
function maxColumns(line) {
  return line.length + 3 * line.replace(/[ -~]+/g, "").length;
}

export class Editor {
  /** @param {() => void} onEdit */
  constructor(onEdit) {
    this.view = element("editor", HTMLElement);
    this.sheet = element("sheet", HTMLElement);
    this.backdrop = element("backdrop", HTMLElement);
    this.area = element("source", HTMLTextAreaElement);
    this.lines = [""];
    /** @type {number[]} how deeply comments are nested at the start of each line */
    this.commentDepths = [0];
    /** @type {Diagnostic[]} */
    this.diagnostics = [];
    this.area.oninput = () => {
      this.updateLayout();
      onEdit();
    };
    this.view.onscroll = () => this.paint();
    new ResizeObserver(() => this.paint()).observe(this.view);
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.diagnostics = [];
    this.view.scrollTo(0, 0);
    this.updateLayout();
  }

  get lineHeight() {
    return parseFloat(getComputedStyle(this.area).lineHeight);
  }

  updateLayout() {
    const lines = this.text.split("\n");
    // Marks would be on the wrong lines until the compiler has answered.
    this.diagnostics = lines.length === this.lines.length ? this.diagnostics : [];
    this.lines = lines;
    const depths = (this.commentDepths = [0]);
    lines.forEach((line, index) => depths.push(splitComments(line, depths[index]).depth));
    const columns = lines.reduce((widest, line) => Math.max(widest, maxColumns(line)), 0);
    this.sheet.style.setProperty("--lines", String(lines.length));
    this.sheet.style.setProperty("--columns", String(columns));
    this.sheet.style.setProperty("--digits", String(Math.max(3, String(lines.length).length)));
    this.area.scrollTo(0, 0);
    this.paint();
  }

  /** @param {Diagnostic[]} diagnostics */
  mark(diagnostics) {
    this.diagnostics = diagnostics;
    this.paint();
  }

  /** @param {number} index */
  makeRow(index) {
    const line = this.lines[index];
    const here = this.diagnostics.filter((each) => each.line === index + 1);
    const worst = here.find((each) => each.isError) || here[0];
    const pieces = line.length > MAX_COLOURED_LINE_LENGTH ? [line] : colour(line, this.commentDepths[index]);
    const code = make("code", "", ...pieces);
    for (const diagnostic of here) {
      const { before, marked } = splitAtDiagnostic(line, diagnostic);
      code.append(make("span", "underlay", before, make("u", "", marked || " ")));
    }
    const row = make("div", worst ? (worst.isError ? "error" : "warning") : "",
      make("b", "", String(index + 1)), code);
    row.dataset.line = String(index + 1);
    row.append(worst ? make("em", "", worst.message) : "");
    return row;
  }

  paint() {
    const { lineHeight, view } = this;
    const first = Math.max(0, Math.floor(view.scrollTop / lineHeight) - OVERSCAN_LINES);
    const end = Math.ceil((view.scrollTop + view.clientHeight) / lineHeight) + OVERSCAN_LINES;
    this.backdrop.style.top = `${first * lineHeight}px`;
    const rows = this.lines.slice(first, end).map((_, index) => this.makeRow(first + index));
    this.backdrop.replaceChildren(...rows);
  }

  /** @param {Diagnostic} diagnostic */
  select(diagnostic) {
    const index = diagnostic.line - 1;
    const { before, marked } = splitAtDiagnostic(this.lines[index] || "", diagnostic);
    const start = this.lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, before.length);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(start, start + marked.length);
    this.view.scrollTo(0, index * this.lineHeight - this.view.clientHeight / 3);
    this.paint();
    const mark = this.backdrop.querySelector(`[data-line="${diagnostic.line}"] u`);
    const overhang = mark ? mark.getBoundingClientRect().right - this.view.getBoundingClientRect().right : 0;
    this.view.scrollBy(mark ? Math.max(0, overhang + this.view.clientWidth / 8) : 0, 0);
  }
}
