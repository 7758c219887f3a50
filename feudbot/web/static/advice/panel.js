// A question's card, which takes the move's place below the board. It is a dialog that leaves the
// board in reach, so that Back closes it as it does a sheet.

import { button, byId, make } from "../shared/dom.js";
import { common } from "../shared/labels.js";

/**
 * Gives the dialog. `onClose` follows ✕, Escape and Back, but not its removal by the page.
 * @param {{id: string, title: string, onClose: () => void, action?: Element}} about
 * @param {...Element} content
 * @returns {HTMLDialogElement}
 */
export function openPanel({ id, title, onClose, action }, ...content) {
  const close = button("✕", () => panel.close(), { class: "quiet", "aria-label": common.close });
  const panel = make(
    "dialog",
    {
      id,
      class: "panel card stack",
      "aria-label": title,
      onclose: () => panel.isConnected && onClose(),
    },
    make("header", {}, make("h2", {}, title), action, close),
    content,
  );
  byId("verdict")?.before(panel);
  panel.open = true;
  return panel;
}

/** @param {HTMLDialogElement | null | undefined} panel */
export function removePanel(panel) {
  panel?.close(); // while it is on the page, where the history hears of it
  panel?.remove();
}

addEventListener("keydown", ({ key, defaultPrevented }) => {
  const open = [...document.querySelectorAll("dialog")].filter((dialog) => dialog.open);
  if (key === "Escape" && !defaultPrevented && open.length === 1 && open[0]?.matches(".panel"))
    open[0].close();
});
