// What both kinds of card have: the counter, the line with the question or the verdict, and Check.

import { train as t } from "../shared/labels.js";
import { capitalised, languageName } from "../shared/language.js";
import { action, h, spinner } from "../shared/render.js";
import { state } from "./state.js";

/** @typedef {import("./state.js").OpenCard} OpenCard */

/**
 * @param {OpenCard} open
 * @param {import("../shared/render.js").Content} [beside]
 */
export function cardHeader({ card, number }, beside) {
  const total = Math.max(number, (state.today?.done ?? 0) + (state.today?.left ?? 0));
  const title = h("h2", { id: "card-title", tabindex: -1 }, t.counter(number, total));
  const about = `${capitalised(languageName(card.language))} · ${card.origin}`;
  return h("header", {}, h("div", {}, title, h("small", {}, about)), beside);
}

/** @param {OpenCard} open */
export function statusLine({ card, answer }) {
  const line = (/** @type {string} */ kind, /** @type {unknown[]} */ ...content) =>
    h("div", { id: "card-status", class: kind, tabindex: -1 }, content);
  if (state.awaited === "verdict") return line("busy", spinner(t.checking));
  if (state.objection) return line("objection", h("p", {}, state.objection));
  if (!answer) return line("question", h("p", {}, card.question));
  const verdict = h("p", {}, answer.verdict.message);
  if (answer.verdict.code?.endsWith("given_up")) return line("shown", verdict);
  const sign = h("span", { class: "sign", "aria-hidden": "true" }, answer.correct ? "✓" : "✕");
  return line(answer.correct ? "right" : "wrong", sign, verdict);
}

/** @type {(check: () => void, isReady: boolean) => import("../shared/render.js").Content} */
export const checkButton = (check, isReady) =>
  action(t.check, check, { id: "check", class: "primary", disabled: !isReady });
