// The browser's storage. It throws in a sandboxed frame, when it is full, and when the player has
// turned it off. The page still works in those cases, but forgets everything when it is closed.

/** @param {string} key */
export function readStorage(key) {
  try {
    return localStorage.getItem(`tesela:${key}`);
  } catch (error) {
    return null;
  }
}

export function storageKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith("tesela:"))
      .map((key) => key.slice("tesela:".length));
  } catch (error) {
    return [];
  }
}

/**
 * Returns false if the storage is full.
 * @param {string} key
 * @param {string | null} value null removes the key
 */
export function writeStorage(key, value) {
  try {
    if (value === null) {
      localStorage.removeItem(`tesela:${key}`);
    } else {
      localStorage.setItem(`tesela:${key}`, value);
    }
    return true;
  } catch (error) {
    console.warn(`Cannot save: ${error}`);
    return !(error instanceof DOMException && error.name === "QuotaExceededError");
  }
}
