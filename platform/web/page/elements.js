// Finding a page's elements.

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`the page has lost its part "${id}"`);
  }
  return found;
}

/**
 * The text of a script element that holds data.
 * @param {string} id
 */
export function embeddedText(id) {
  return element(id, HTMLScriptElement).text;
}
