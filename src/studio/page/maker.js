// The ROM maker starts here. Each edit is compiled, and the game goes on from the start of the level
// that was being played. The text is kept in the browser from one visit to the next.
import { unpack } from "../../../platform/web/page/bytes.js";
import { element, embedded } from "../../../platform/web/page/elements.js";
import { recall, remember } from "../../../platform/web/page/storage.js";
import { Compiler } from "./compiler.js";
import { Editor } from "./editor.js";
import { decode, download, listenForFiles } from "./files.js";
import { Preview } from "./preview.js";
import { listLevels, report, sentence } from "./report.js";

const TYPING_PAUSE_MS = 200;
const LARGEST_FILE = 32 << 20;

class Maker {
  /** @param {string} example */
  constructor(example) {
    this.example = example;
    this.kept = recall("maker") || example;
    this.compiler = new Compiler();
    this.editor = new Editor(() => this.noteEdit());
    this.levelList = element("level", HTMLSelectElement);
    this.preview = new Preview((level) => (this.levelList.selectedIndex = level));
    this.typing = 0;
    this.title = "";
    this.builds = Promise.resolve();
    this.latest = 0;
    this.replaced = "";
  }

  noteEdit() {
    document.body.classList.add("busy");
    this.latest++;
    clearTimeout(this.typing);
    this.typing = setTimeout(() => this.rebuild(), TYPING_PAUSE_MS);
  }

  // Only a change is stored, so that a tab left open cannot write its old text over another's work.
  keep() {
    if (this.editor.text !== this.kept) {
      this.kept = this.editor.text;
      remember("maker", this.kept);
    }
  }

  // One build runs at a time, and one that a later edit has overtaken is dropped.
  rebuild() {
    const number = ++this.latest;
    const isLatest = () => number === this.latest;
    document.body.classList.add("busy");
    this.keep();
    this.builds = this.builds.then(() => (isLatest() ? this.build(isLatest) : undefined));
    return this.builds;
  }

  /** @param {() => boolean} isLatest */
  async build(isLatest) {
    const level = Math.max(0, this.levelList.selectedIndex);
    const build = await this.compiler.build(this.editor.text, level);
    if (!isLatest()) {
      return;
    }
    this.editor.mark(build.diagnostics);
    report(build, (diagnostic) => this.editor.select(diagnostic));
    if (build.product) {
      this.title = build.product.title;
      element("name", HTMLElement).textContent = this.title || "Untitled";
      listLevels(build.product.levels, level);
      await this.preview.show(build.product.files.html);
    }
    document.body.classList.toggle("busy", !isLatest());
  }

  /**
   * @param {string} message
   * @param {boolean} canUndo
   */
  notify(message, canUndo) {
    element("notice-text", HTMLElement).textContent = message;
    element("restore", HTMLElement).hidden = !canUndo;
    element("notice", HTMLElement).hidden = !message;
  }

  /** @param {string} text */
  async load(text) {
    // A second click on Example must not take the place of the author's own text.
    if (!this.replaced || ![text, this.example].includes(this.editor.text)) {
      this.replaced = this.editor.text;
    }
    this.editor.text = text;
    this.title = "";
    element("name", HTMLElement).textContent = "";
    this.builds = this.builds.then(() => {
      this.preview.clear();
      listLevels(0, 0);
    });
    await this.rebuild();
    if (document.body.dataset.state === "error") {
      showPane("edit");
    } else if (document.activeElement !== this.editor.area) {
      this.preview.focus();
    }
  }

  /** @param {string} text */
  replace(text) {
    this.notify("The earlier text has been replaced.", true);
    return this.load(text);
  }

  /** @param {Blob} file */
  async open(file) {
    if (file instanceof File && /\.(tmx|tmj|world)$/i.test(file.name)) {
      this.notify("A Tiled map needs other files, so build it with Tesela's command line.", false);
      return;
    }
    const refusal = "this file is not a game: open its text, or a page exported from PuzzleScript";
    try {
      const { problem, text } = file.size > LARGEST_FILE ? { problem: refusal, text: new Uint8Array() }
        : await this.compiler.extract(new Uint8Array(await file.arrayBuffer()));
      const source = decode(text);
      if (problem || source.includes("\0")) {
        this.notify(sentence(problem || refusal), false);
      } else {
        await this.replace(source);
      }
    } catch (error) {
      this.notify(`This file cannot be read (${error}).`, false);
    }
  }

  /** @param {string} extension */
  async download(extension) {
    const { product } = await this.compiler.build(this.editor.text, 0);
    if (product && product.files[extension].length) {
      download(product.files[extension], product.title, extension);
    }
  }

  async startAgain() {
    this.preview.forget();
    await this.rebuild();
    this.preview.focus();
  }
}

/** @param {string} pane the one that a narrow screen shows */
function showPane(pane) {
  document.body.dataset.pane = pane;
  for (const name of ["play", "edit"]) {
    element(`show-${name}`, HTMLElement).setAttribute("aria-pressed", String(name === pane));
  }
}

async function start() {
  const maker = new Maker(decode(await unpack(embedded("example"), "gzip")));
  const actions = {
    "get-rom": () => maker.download("gba"),
    "get-nds": () => maker.download("nds"),
    "get-page": () => maker.download("html"),
    "get-text": () => download(maker.editor.text, maker.title, "txt"),
    "show-example": () => maker.replace(maker.example),
    "restore": () => (maker.notify("", false), maker.load(maker.replaced)),
    "dismiss": () => maker.notify("", false),
    "show-play": () => (showPane("play"), maker.preview.focus()),
    "show-edit": () => showPane("edit"),
  };
  Object.entries(actions).forEach(([id, action]) => (element(id, HTMLElement).onclick = action));
  maker.levelList.onchange = () => maker.startAgain();
  listenForFiles((file) => maker.open(file));
  addEventListener("pagehide", () => maker.keep());
  await maker.load(maker.kept);
}

start().catch((error) => {
  element("summary", HTMLElement).textContent = `The ROM maker cannot start in this browser (${error}).`;
  showPane("edit");
});
