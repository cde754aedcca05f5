// Headless Chromium, driven through the DevTools protocol over a pipe. Input goes in as a person's would.
"use strict";
const { spawn } = require("child_process");
const { EventEmitter, once } = require("events");
const fs = require("fs");
const os = require("os");
const path = require("path");
const { setTimeout: sleep } = require("timers/promises");

const PATIENCE_MS = 30000;
const DOWNLOAD_GAP_MS = 120; // Chromium drops any download beyond ten in a second
const FLAGS = [
  "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", "--no-proxy-server", "--remote-debugging-pipe",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  // A frame from another origin then stays within reach of its tab's session.
  "--disable-site-isolation-trials", "--disable-features=IsolateSandboxedIframes",
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];
const KEY_CODES = { ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Escape: 27, Enter: 13 };
const DESKTOP = { width: 1280, height: 800, deviceScaleFactor: 1, mobile: false };
const PHONE = { width: 390, height: 740, deviceScaleFactor: 3, mobile: true };

// The first answer of `ask` that is true.
async function until(ask, what = String(ask)) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(20)) {
    const answer = await ask();
    if (answer) {
      return answer;
    }
  }
  throw new Error(`gave up waiting for ${what}`);
}

class Tab {
  constructor(browser, targetId, sessionId) {
    Object.assign(this, { browser, targetId, sessionId, errors: [], requests: [], contexts: new Map() });
    this.on("Runtime.exceptionThrown", ({ exceptionDetails }) => this.errors.push(exceptionDetails));
    this.on("Log.entryAdded", ({ entry }) => entry.level === "error" && this.errors.push(entry.text));
    this.on("Network.requestWillBeSent", ({ request }) => this.requests.push(request.url));
    this.on("Runtime.executionContextCreated", ({ context }) => this.contexts.set(context.id, context));
    this.on("Runtime.executionContextDestroyed", (event) => this.contexts.delete(event.executionContextId));
    this.on("Runtime.executionContextsCleared", () => this.contexts.clear());
  }

  on(event, listener) {
    this.browser.events.on(`${this.sessionId} ${event}`, listener);
  }

  send(method, params) {
    return this.browser.send(method, params, this.sessionId);
  }

  async resize(screen) {
    await this.send("Emulation.setDeviceMetricsOverride", screen);
    await this.send("Emulation.setTouchEmulationEnabled", { enabled: screen.mobile });
  }

  async go(url) {
    const loaded = once(this.browser.events, `${this.sessionId} Page.loadEventFired`);
    await (url ? this.send("Page.navigate", { url }) : this.send("Page.reload"));
    await loaded;
    // In a new tab, that event may have been the blank page's.
    const isLoaded = (wanted) => document.readyState === "complete" &&
      (location.href !== "about:blank" || wanted === "about:blank");
    await until(() => this.run(isLoaded, url).catch(() => false), "the page to load");
  }

  // Starts afresh. `prepare` is a function that runs in each document before the document's own scripts.
  async visit(url, { screen = DESKTOP, prepare = () => null } = {}) {
    if (this.preparation) {
      await this.send("Page.removeScriptToEvaluateOnNewDocument", this.preparation);
    }
    this.preparation = await this.send("Page.addScriptToEvaluateOnNewDocument", { source: `(${prepare})()` });
    Object.assign(this, { errors: [], requests: [] });
    await this.resize(screen);
    await this.go(url);
  }

  reload() {
    return this.go(null);
  }

  async evaluate(contextId, code, values) {
    const expression = `(${code})(...${JSON.stringify(values)})`;
    const { result, exceptionDetails } = await this.send("Runtime.evaluate",
      { expression, contextId, awaitPromise: true, returnByValue: true });
    if (exceptionDetails) {
      throw new Error(exceptionDetails.exception.description);
    }
    return result.value;
  }

  // Calls a function in the page.
  run(code, ...values) {
    return this.evaluate(undefined, code, values);
  }

  // Likewise in the newest document, which is the frame's if there is one.
  runInGame(code, ...values) {
    return this.evaluate([...this.contexts.keys()].pop(), code, values);
  }

  key(type, key, more = {}) {
    const code = /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : key.replace(" ", "Space");
    const windowsVirtualKeyCode = KEY_CODES[key] || key.toUpperCase().charCodeAt(0);
    const text = type === "keyDown" && key.length === 1 ? key : undefined;
    return this.send("Input.dispatchKeyEvent", { type, key, code, text, windowsVirtualKeyCode, ...more });
  }

  // Both events are sent at once, so that a busy machine cannot turn a tap into a held key.
  async press(...keys) {
    for (const key of keys) {
      await Promise.all([this.key("keyDown", key), this.key("keyUp", key)]);
    }
  }

  middleOf(selector) {
    return this.run((wanted) => {
      const { x, y, width, height } = document.querySelector(wanted).getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, selector);
  }

  async click(selector) {
    const place = await this.middleOf(selector);
    for (const type of ["mousePressed", "mouseReleased"]) {
      await this.send("Input.dispatchMouseEvent", { type, button: "left", clickCount: 1, ...place });
    }
  }

  // A tap, or with an offset a swipe.
  async touch(selector, across = 0, down = 0) {
    const { x, y } = await this.middleOf(selector);
    const send = (type, touchPoints) => this.send("Input.dispatchTouchEvent", { type, touchPoints });
    await Promise.all([
      send("touchStart", [{ x, y }]),
      across || down ? send("touchMove", [{ x: x + across, y: y + down }]) : null,
      send("touchEnd", []),
    ]);
  }

  async pickFile(selector, file) {
    const expression = `document.querySelector(${JSON.stringify(selector)})`;
    const { result: { objectId } } = await this.send("Runtime.evaluate", { expression });
    await this.send("DOM.setFileInputFiles", { objectId, files: [path.resolve(file)] });
  }

  // Clicks, and returns the file that this saves.
  async download(selector) {
    const { events, folder } = this.browser;
    await sleep(DOWNLOAD_GAP_MS);
    const begun = once(events, " Browser.downloadWillBegin", { signal: AbortSignal.timeout(PATIENCE_MS) });
    await this.click(selector);
    const [{ guid, suggestedFilename }] = await begun;
    await until(() => this.browser.downloaded.has(guid));
    return { name: suggestedFilename, bytes: fs.readFileSync(path.join(folder, guid)) };
  }

  async screenshot() {
    return Buffer.from((await this.send("Page.captureScreenshot")).data, "base64");
  }

  close() {
    return this.browser.send("Target.closeTarget", { targetId: this.targetId });
  }
}

class Browser {
  constructor() {
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), "tesela-browser-"));
    // Without a UTF-8 locale, Chromium cannot give a download a name with accents.
    this.process = spawn("chromium", [...FLAGS, `--user-data-dir=${this.folder}/profile`, "about:blank"],
      { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"], env: { ...process.env, LC_ALL: "C.UTF-8" } });
    this.events = new EventEmitter();
    this.sent = 0;
    this.downloaded = new Set();
    this.events.on(" Browser.downloadProgress",
      ({ guid, state }) => state === "completed" && this.downloaded.add(guid));
    let unread = "";
    this.process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (unread + text).split("\0");
      unread = messages.pop();
      for (const message of messages) {
        const { id, sessionId = "", method, params, ...answer } = JSON.parse(message);
        this.events.emit(id ? `answer ${id}` : `${sessionId} ${method}`, id ? answer : params);
      }
    });
  }

  async send(method, params = {}, sessionId = undefined) {
    const id = ++this.sent;
    this.process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const [{ result, error }] = await once(this.events, `answer ${id}`);
    if (error) {
      throw new Error(`${method}: ${error.message}`);
    }
    return result;
  }

  async open(url, options) {
    await this.send("Browser.setDownloadBehavior",
      { behavior: "allowAndName", downloadPath: this.folder, eventsEnabled: true });
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await this.send("Target.attachToTarget", { targetId, flatten: true });
    const tab = new Tab(this, targetId, sessionId);
    await Promise.all(["Page", "Runtime", "Log", "Network"].map((domain) => tab.send(`${domain}.enable`)));
    await tab.visit(url, options);
    return tab;
  }

  async close() {
    this.send("Browser.close");
    await once(this.process, "exit");
    fs.rmSync(this.folder, { recursive: true, maxRetries: 10 });
  }
}

module.exports = { Browser, DESKTOP, PHONE, sleep, until };
