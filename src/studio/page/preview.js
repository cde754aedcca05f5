// The game, played in a frame that holds the very page that can be downloaded. Each new build starts
// behind the old one and then takes its place, so nothing flashes.
import { element } from "../../../platform/web/page/elements.js";

export class Preview {
  /** @param {(level: number) => void} onLevel is called for each level that comes on screen */
  constructor(onLevel) {
    this.stage = element("stage", HTMLElement);
    this.onLevel = onLevel;
    this.page = "";
  }

  /** @param {Uint8Array} bytes */
  async show(bytes) {
    const page = new TextDecoder().decode(bytes);
    if (page === this.page) {
      return;
    }
    this.page = page;
    const frame = Object.assign(document.createElement("iframe"), { title: "The game", srcdoc: page });
    const older = [...this.stage.querySelectorAll("iframe")];
    this.stage.append(frame);
    await new Promise((resolve) => (frame.onload = resolve));
    const inner = /** @type {Document} */ (frame.contentDocument);
    Object.assign(inner, { ondragenter: document.ondragenter, onpaste: document.onpaste });
    await this.waitForStart(inner.body);
    frame.classList.add("shown");
    const hadFocus = older.some((each) => each === document.activeElement);
    older.forEach((each) => each.remove());
    if (hadFocus) {
      this.focus();
    }
  }

  /**
   * Resolves when the game's page has started, or has failed to.
   * @param {HTMLElement} body
   */
  waitForStart(body) {
    return new Promise((resolve) => {
      const check = () => {
        if (body.dataset.level !== undefined) {
          resolve(null);
        }
        if (Number(body.dataset.level) && this.page) {
          this.onLevel(Number(body.dataset.level));
        }
      };
      new MutationObserver(check).observe(body, { attributeFilter: ["data-level"] });
      check();
    });
  }

  // The next build is shown from its start, even if it is the same as this one.
  invalidate() {
    this.page = "";
  }

  clear() {
    this.invalidate();
    this.stage.querySelectorAll("iframe").forEach((each) => each.remove());
  }

  focus() {
    const frame = /** @type {HTMLIFrameElement | null} */ (this.stage.querySelector("iframe.shown"));
    if (frame && frame.contentWindow) {
      frame.contentWindow.focus();
    }
  }
}
