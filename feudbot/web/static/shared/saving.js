// Handing a file to the player. No browser tells whether it was saved, so nothing here says it was.

import { button, make } from "./dom.js";
import { common } from "./labels.js";

const t = common.saving;
const NOT_FAILURES = ["AbortError", "NotAllowedError", "InvalidStateError"];

/**
 * Start saving the value as JSON, as `saveFile` does.
 * @param {string} name
 * @param {unknown} value
 */
export const saveAsFile = (name, value) =>
  saveFile(new File([JSON.stringify(value)], name, { type: "application/json" }));

/**
 * Start saving the file. Gives what to show, which has a way to try again.
 * @param {File} file
 * @returns {HTMLElement}
 */
export function saveFile(file) {
  if (!isOnAppleHomeScreen()) return download(file);
  if (navigator.canShare?.({ files: [file] })) return share(file);
  // A page on plain http has no share sheet.
  return make("p", { class: "warning", "data-saving": "doubtful" }, t.doubtful, " ", linkTo(file));
}

/** There a download saves nothing, or opens a view with no way back. A Mac's Dock has no touch. */
const isOnAppleHomeScreen = () =>
  "standalone" in navigator && navigator.standalone && navigator.maxTouchPoints > 0;

/** @param {File} file */
const linkTo = (file) =>
  make("a", { href: URL.createObjectURL(file), download: file.name }, file.name);

/**
 * The link stays, for a browser that starts a download only from a tap.
 * @param {File} file
 */
function download(file) {
  const link = linkTo(file);
  link.click();
  return make("p", { "data-saving": "download" }, t.download, " ", link);
}

/**
 * The sheet opens only just after a tap, which gathering the file may have outlasted. Then, and
 * when the player closes the sheet, the file waits for a tap on the button.
 * @param {File} file
 */
function share(file) {
  const outcome = make("p");
  /** @param {"waiting" | "shared" | "failed"} state */
  const say = (state) => {
    outcome.textContent = t[state](file.name);
    outcome.className = { waiting: "warning", shared: "", failed: "alarm" }[state];
    outcome.dataset.saving = state;
  };
  const open = () => {
    say("waiting");
    navigator.share({ files: [file] }).then(
      () => say("shared"),
      ({ name }) => NOT_FAILURES.includes(name) || say("failed"),
    );
  };
  open();
  return make("div", { class: "stack" }, outcome, button(t.openSheet, open));
}
