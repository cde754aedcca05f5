// The ROM maker starts here. Each edit is compiled, and the game goes on from the start of the level
// that was being played. The text is kept in the browser from one visit to the next.
import { unpack } from "../../../platform/web/page/bytes.js";
import { element, embeddedText } from "../../../platform/web/page/elements.js";
import { readStorage, writeStorage } from "../../../platform/web/page/storage.js";
import { Compiler } from "./compiler.js";
import { Editor } from "./editor.js";
import { download, listenForFiles } from "./files.js";
import { Preview } from "./preview.js";
import { downloadButtons, listLevels, sentence, showBuild } from "./report.js";

const TYPING_PAUSE_MS = 200;
const MAX_FILE_BYTES = 32 << 20;

class Maker {
  /** @param {string} example */
  constructor(example) {
    this.example = example;
    this.storedText = readStorage("maker") || example;
    this.compiler = new Compiler();
    this.editor = new Editor(() => this.onEdit());
    this.levelList = element("level", HTMLSelectElement);
    this.preview = new Preview((level) => (this.levelList.selectedIndex = level));
    this.typingTimer = 0;
    this.title = "";
    this.buildQueue = Promise.resolve();
    this.latestBuild = 0;
    this.replacedText = "";
  }

  onEdit() {
    document.body.classList.add("busy");
    this.latestBuild++;
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(() => this.rebuild(), TYPING_PAUSE_MS);
  }

  // Only a change is stored, so that a tab left open cannot write its old text over another's work.
  storeText() {
    if (this.editor.text !== this.storedText) {
      this.storedText = this.editor.text;
      writeStorage("maker", this.storedText);
    }
  }

  // One build runs at a time, and one that a later edit has overtaken is dropped.
  rebuild() {
    const number = ++this.latestBuild;
    const isLatest = () => number === this.latestBuild;
    document.body.classList.add("busy");
    this.storeText();
    this.buildQueue = this.buildQueue.then(() => (isLatest() ? this.build(isLatest) : undefined));
    return this.buildQueue;
  }

  /** @param {() => boolean} isLatest */
  async build(isLatest) {
    const level = Math.max(0, this.levelList.selectedIndex);
    const build = await this.compiler.build(this.editor.text, level);
    if (!isLatest()) {
      return;
    }
    this.editor.mark(build.diagnostics);
    showBuild(build, (diagnostic) => this.editor.select(diagnostic));
    if (build.output) {
      this.title = build.output.title;
      element("name", HTMLElement).textContent = this.title || "Untitled";
      listLevels(build.output.levels, level);
      await this.preview.show(build.output.files[".html"]);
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
    if (!this.replacedText || ![text, this.example].includes(this.editor.text)) {
      this.replacedText = this.editor.text;
    }
    this.editor.text = text;
    this.title = "";
    element("name", HTMLElement).textContent = "";
    this.buildQueue = this.buildQueue.then(() => {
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
    if (file.size > MAX_FILE_BYTES) {
      this.notify("This file is not a game: open its text, or a page exported from PuzzleScript.", false);
      return;
    }
    try {
      const { error, text } = await this.compiler.extract(new Uint8Array(await file.arrayBuffer()));
      if (error) {
        const place = error.line ? `line ${error.line}, column ${error.column}: ` : "";
        this.notify(`${sentence(place + error.message)} ${sentence(error.fix)}`.trim(), false);
      } else {
        await this.replace(text);
      }
    } catch (error) {
      this.notify(`This file cannot be read (${error}).`, false);
    }
  }

  /** @param {string} extension */
  async download(extension) {
    const { output } = await this.compiler.build(this.editor.text, 0);
    if (output && output.files[extension]) {
      download(output.files[extension], output.title, extension);
    }
  }

  async restartGame() {
    this.preview.invalidate();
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
  const maker = new Maker(new TextDecoder().decode(await unpack(embeddedText("example"), "gzip")));
  const actions = {
    "get-text": () => download(maker.editor.text, maker.title, ".txt"),
    "show-example": () => maker.replace(maker.example),
    "restore": () => (maker.notify("", false), maker.load(maker.replacedText)),
    "dismiss": () => maker.notify("", false),
    "show-play": () => (showPane("play"), maker.preview.focus()),
    "show-edit": () => showPane("edit"),
  };
  Object.entries(actions).forEach(([id, action]) => (element(id, HTMLElement).onclick = action));
  for (const button of downloadButtons) {
    button.onclick = () => maker.download(String(button.dataset.extension));
  }
  maker.levelList.onchange = () => maker.restartGame();
  listenForFiles((file) => maker.open(file));
  addEventListener("pagehide", () => maker.storeText());
  await maker.load(maker.storedText);
}

start().catch((error) => {
  element("summary", HTMLElement).textContent = `The ROM maker cannot start in this browser (${error}).`;
  showPane("edit");
});
