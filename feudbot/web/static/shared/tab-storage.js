// What one tab keeps over a reload, and until it is closed. The pages can do without all of it.

const PREFIX = "feudbot.tab.";

/** @param {string} name */
export function loadFromTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null; // storage is forbidden
  }
}

/** @param {string} name @param {unknown} value */
export function saveInTab(name, value) {
  try {
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // forbidden, or full
  }
}
