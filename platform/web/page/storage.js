// The browser's storage, which throws in a sandboxed frame, when it is full, and where the player has
// turned it off. Everything then works as before, but is forgotten when the page closes.

/** @param {string} key */
export function recall(key) {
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
export function remember(key, value) {
  try {
    localStorage.setItem(`tesela:${key}`, value);
  } catch (error) {
    console.warn(`Cannot save: ${error}`);
  }
}
