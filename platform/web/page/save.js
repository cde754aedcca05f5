// Keeps the game's saves in the browser's storage, which all pages of a site, or all files on a
// disk, share. A save's name is ID:PATH, and it has up to three keys:
//
//     save:NAME    the save
//     other:NAME   the one that "Use other save" brings back
//     time:NAME    when either was last written
//
// Of the saves at the page's path, the game's own is the newest that the runtime recognises. It
// keeps its name when the game's title changes, so no older copy is left behind. Until it has an
// other save, a related one of any name is offered in that place, because a game may move, as it
// does with each upload to itch.io. That one is only ever read.
import { fromBase64, toBase64 } from "./bytes.js";
import { element } from "./elements.js";
import { readStorage, storageKeys, writeStorage } from "./storage.js";

const [BUFFER_OWN, BUFFER_OTHER, BUFFER_CANDIDATE] = [0, 1, 2]; // as in platform/web/internal.h
const [SAVE_RELATED, SAVE_OWN] = [1, 2]; // as in runtime/game/saves/saves.h

/** @param {string | null} text */
function bytesOf(text) {
  try {
    return fromBase64(text || "");
  } catch (error) {
    return new Uint8Array();
  }
}

function saveNames() {
  return storageKeys().filter((key) => key.startsWith("save:")).map((key) => key.slice("save:".length));
}

/** @param {string} name */
function pathOf(name) {
  return name.slice(name.indexOf(":") + 1);
}

/**
 * A server gives the same page for /a/ and /a/index.html.
 * @param {string} path
 */
function withoutIndex(path) {
  return path.replace(/\/index\.html$/, "/");
}

// The first release kept a save for each spelling of the path, and no times. The present spelling
// comes first, so that it wins a tie.
function namesAtThisPath() {
  const isExact = (/** @type {string} */ name) => Number(pathOf(name) === location.pathname);
  return saveNames().filter((name) => withoutIndex(pathOf(name)) === withoutIndex(location.pathname))
    .sort((a, b) => isExact(b) - isExact(a));
}

export class Save {
  /**
   * Puts the saves where the game will look for them when it starts.
   * @param {import("./wasm.js").Wasm} wasm
   * @param {number} pack its address
   * @param {string} id a hash of the game's title and author
   */
  constructor(wasm, pack, id) {
    this.wasm = wasm;
    this.pack = pack;
    this.id = id;
    /** @type {Map<number, string>} what the game has saved in each buffer and the browser lacks */
    this.unwritten = new Map();
    this.hasNewSave = false;
    this.nameCount = saveNames().length;
    this.name = this.findOwnName();
    this.lastSeen = this.storedText();
    this.load();
  }

  storedText() {
    return `${this.name} ${readStorage(`save:${this.name}`)} ${readStorage(`other:${this.name}`)}`;
  }

  /**
   * @param {number} buffer
   * @param {Uint8Array} bytes
   * @param {number} room
   */
  fillBuffer(buffer, bytes, room = bytes.length) {
    const address = this.wasm.call.saves_clear(buffer, this.pack, room);
    this.wasm.bytes(address).set(bytes);
  }

  /**
   * Returns the newest among the saves that are most akin to the game.
   * @param {string[]} names
   * @param {boolean} isToOffer
   * @returns {string | undefined}
   */
  findBest(names, isToOffer) {
    const judged = names.map((name) => {
      this.fillBuffer(BUFFER_CANDIDATE, bytesOf(readStorage(`save:${name}`)));
      // The first release kept no times, but it kept the latest save of each id under the id alone.
      const rank = name === this.id ? 2 : Number(name.startsWith(`${this.id}:`));
      const time = Number(readStorage(`time:${name}`)) || rank;
      return { name, time, kinship: this.wasm.call.saves_judge(this.pack, Number(isToOffer)) };
    });
    return judged.filter(({ kinship }) => kinship >= (isToOffer ? SAVE_RELATED : SAVE_OWN))
      .sort((a, b) => b.kinship - a.kinship || b.time - a.time).map(({ name }) => name)[0];
  }

  // A game with no save gets the first name that no other game's save has.
  findOwnName() {
    const names = namesAtThisPath();
    const path = withoutIndex(location.pathname);
    let unused = `${this.id}:${path}`;
    for (let number = 2; names.includes(unused); number++) {
      unused = `${this.id}-${number}:${path}`;
    }
    return this.findBest(names, false) || unused;
  }

  // A save under the path's other spelling has no address of its own left to open it from, so it is
  // offered ahead of those from elsewhere.
  findOtherSpelling() {
    const name = this.findBest(namesAtThisPath().filter((each) => pathOf(each) !== pathOf(this.name)), true);
    return name ? readStorage(`save:${name}`) : null;
  }

  // The maker's preview has no address, and must start where the author asks, so it offers nothing.
  // A save at this path is the likeliest to be of an earlier version, so it comes first.
  findOffer() {
    const names = location.protocol === "about:" ? [] : saveNames().filter((each) => each !== this.name);
    const here = namesAtThisPath().filter((each) => names.includes(each));
    const name = this.findBest(here, true) || this.findBest(names, true);
    return name ? readStorage(`save:${name}`) : null;
  }

  // The two saves may change places, so each has room for both.
  load() {
    const own = bytesOf(readStorage(`save:${this.name}`));
    const other = bytesOf(readStorage(`other:${this.name}`) || this.findOtherSpelling() || this.findOffer());
    this.fillBuffer(BUFFER_OWN, own, own.length + other.length);
    this.fillBuffer(BUFFER_OTHER, other, own.length + other.length);
    this.unwritten.clear();
  }

  // Gives the game what another tab has written. The number of saves is watched too, because a tab
  // that runs the game under another title gives the first save another name.
  refresh() {
    const nameCount = saveNames().length;
    if (nameCount === this.nameCount && this.storedText() === this.lastSeen) {
      return;
    }
    this.nameCount = nameCount;
    this.name = this.findOwnName();
    const text = this.storedText();
    if (text !== this.lastSeen) {
      this.lastSeen = text;
      const checksum = this.wasm.call.game_progress_checksum();
      this.load();
      this.wasm.call.game_reload_saves(checksum);
    }
  }

  /**
   * @param {number} buffer
   * @param {Uint8Array} bytes
   */
  queue(buffer, bytes) {
    this.unwritten.set(buffer, toBase64(bytes));
    this.hasNewSave = true;
  }

  /**
   * @param {number} buffer
   * @param {string} key
   */
  write(buffer, key) {
    const text = this.unwritten.get(buffer);
    return text === undefined || writeStorage(key, text);
  }

  // The other save goes first, because it may hold what the game's own is about to lose. In a full
  // storage it may fit only afterwards, and it is taken back if the game's own does not fit.
  flush() {
    if (!this.hasNewSave) {
      return;
    }
    this.hasNewSave = false;
    const otherKey = `other:${this.name}`;
    const otherBefore = readStorage(otherKey);
    const hasOtherFitted = this.write(BUFFER_OTHER, otherKey);
    if (this.write(BUFFER_OWN, `save:${this.name}`)) {
      this.unwritten.delete(BUFFER_OWN);
      if (hasOtherFitted || this.write(BUFFER_OTHER, otherKey)) {
        this.unwritten.clear();
      }
      writeStorage(`time:${this.name}`, String(Date.now()));
    } else {
      writeStorage(otherKey, otherBefore);
    }
    this.lastSeen = this.storedText();
    element("storage-full", HTMLElement).hidden = this.unwritten.size === 0;
  }
}
