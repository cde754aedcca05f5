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

/**
 * @param {string} key
 * @param {string} value
 */
export function writeStorage(key, value) {
  try {
    localStorage.setItem(`tesela:${key}`, value);
  } catch (error) {
    console.warn(`Cannot save: ${error}`);
  }
}
