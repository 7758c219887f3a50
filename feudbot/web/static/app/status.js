// What the phone app says about itself, in a line for each topic under the page's header.

import { button, byId, fill, make } from "../shared/dom.js";
import { app as t } from "../shared/labels.js";

export const isApp = document.documentElement.hasAttribute("data-app");

const BUSY = ["starting", "downloading", "fetching"];
const WARNINGS = ["unstarted", "incomplete", "unavailable", "forbidden"];

/** @type {Map<string, HTMLElement>} */
const lines = new Map();

/**
 * A state without a label shows no line. Each also stands on the root, as in data-engine="ready".
 * @param {string} topic
 * @param {string | null} state
 * @param {() => void} [action]
 */
export function tell(topic, state, action) {
  document.documentElement.dataset[topic] = state ?? "";
  const text = state && t[topic]?.[state];
  lines.delete(topic);
  if (state && text) {
    const close = () => tell(topic, state === "saved" ? "ready" : null);
    const parts = [
      BUSY.includes(state) && make("span", { class: "spinner" }),
      make("p", {}, text),
      action && button(t.actions[state], action, { class: "primary" }),
      !BUSY.includes(state) && button("✕", close, { class: "quiet", "aria-label": t.close }),
    ];
    lines.set(
      topic,
      make("div", { class: WARNINGS.includes(state) ? "warning" : `card ${state}` }, parts),
    );
  }
  fill(byId("app-status"), [...lines.values()]);
}
