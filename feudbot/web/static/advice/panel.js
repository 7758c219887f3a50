// A card that takes the move's place below the board, and leaves the board in reach.

import { common } from "../shared/labels.js";
import { action, h } from "../shared/render.js";
import { state, update } from "./state.js";
import { stopRating } from "./thinking.js";

/** @typedef {import("../shared/render.js").Content} Content */

/** @param {import("./state.js").Kept["panel"]} name */
export function openPanel(name) {
  stopRating();
  update({ panel: name });
  scrollTo(0, 0);
}

export function closePanel() {
  if (state.panel === "laying") stopRating();
  update({ panel: null, shaded: false, threats: null });
  scrollTo(0, 0);
}

/**
 * @param {{id: string, title: string, label?: string, beside?: Content}} about
 * @param {...Content} content
 */
export function panel({ id, title, label = title, beside }, ...content) {
  const close = action("✕", closePanel, { class: "quiet", "aria-label": common.close });
  return h(
    "section",
    { id, class: "panel card", "aria-label": label, tabindex: -1 },
    h("header", {}, h("h2", {}, title), beside, close),
    content,
  );
}
