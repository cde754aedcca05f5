// The ROM maker as a person uses it. Each step returns once the page has finished answering it.
"use strict";
const path = require("path");
const { until } = require("./browser.js");

class Maker {
  static async open(browser, buildFolder) {
    const maker = new Maker();
    maker.tab = await browser.open(`file://${path.resolve(buildFolder, "maker.html")}`);
    await maker.settled();
    return maker;
  }

  settled() {
    return until(() => this.tab.run(() => !document.body.classList.contains("busy")));
  }

  async reload() {
    await this.tab.reload();
    await this.settled();
  }

  // Does something that leads to a build.
  async changing(action) {
    await this.tab.run(() => document.querySelector("#summary").replaceChildren());
    await action();
    await until(() => this.text("#summary"), "a build");
    await this.settled();
  }

  pick(file) {
    return this.changing(() => this.tab.pickFile("#picker", file));
  }

  async refuses(file, notice) {
    await this.tab.pickFile("#picker", file);
    await until(async () => notice.test(await this.text("#notice")), notice);
  }

  // Selects the first `old`, and types over it.
  async type(old, text) {
    await this.tab.run((wanted) => {
      const area = document.querySelector("#source");
      area.focus();
      area.setSelectionRange(area.value.indexOf(wanted), area.value.indexOf(wanted) + wanted.length);
    }, old);
    await this.changing(() => this.tab.send("Input.insertText", { text }));
  }

  text(selector) {
    return this.tab.run((wanted) => document.querySelector(wanted).textContent, selector);
  }

  source() {
    return this.tab.run(() => document.querySelector("#source").value);
  }
}

module.exports = { Maker };
