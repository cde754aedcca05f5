// Keeps the game's save in the browser's storage, which all pages of a site, or all files on a
// disk, share. Each address has its own save, because two games may have the same title. The latest
// save from any address is kept too, because a game may move, as it does with each upload to
// itch.io.
import { fromBase64, toBase64 } from "./bytes.js";
import { readStorage, writeStorage } from "./storage.js";

/** @param {string | null} text */
function bytesOf(text) {
  try {
    return fromBase64(text || "");
  } catch (error) {
    return new Uint8Array();
  }
}

export class Save {
  /** @param {string} game a hash of its title and author */
  constructor(game) {
    this.latestKey = `save:${game}`;
    this.ownKey = `save:${game}:${location.pathname}`;
    /** @type {string | null} */
    this.lastSeen = null;
  }

  read() {
    this.lastSeen = readStorage(this.ownKey);
    const isOwn = this.lastSeen !== null;
    return { isOwn, bytes: bytesOf(isOwn ? this.lastSeen : readStorage(this.latestKey)) };
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    const text = toBase64(bytes);
    [this.ownKey, this.latestKey].forEach((key) => writeStorage(key, text));
    this.lastSeen = readStorage(this.ownKey);
  }

  hasChangedInAnotherTab() {
    return ![null, this.lastSeen].includes(readStorage(this.ownKey));
  }
}
