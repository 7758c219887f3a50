// My progress: what a turn costs me, what to work on, and the record against each opponent.

import { train as t } from "../shared/labels.js";
import { h, spinner } from "../shared/render.js";
import { weeklyCurve } from "./curve.js";

/** @typedef {import("./types.js").Progress} Progress */

/** @type {(id: string, title: string, ...content: import("../shared/render.js").Content[]) => any} */
const section = (id, title, ...content) =>
  h("section", { id, class: "card stack" }, h("h2", {}, title), content);

/** @param {Progress} progress */
export function progressSections(progress) {
  const { kinds, sevens, opponents } = progress;
  const sevensLine = sevens.text && h("p", { id: "sevens" }, sevens.text);
  return [
    section("my-progress", t.progress, overall(progress), sevensLine),
    kinds.length > 0 &&
      section(
        "kinds",
        t.kinds,
        progress.work_on_text && h("p", { id: "work-on" }, progress.work_on_text),
        h("div", {}, kinds.map(kindFold)),
      ),
    opponents.length > 0 && section("opponents", t.opponents, h("ul", {}, opponents.map(record))),
  ];
}

/** @param {Progress} progress */
function overall({ turns, headline, trend, trend_text: trendText, weeks, waiting }) {
  const stillJudging = waiting > 0 && h("div", { class: "faint" }, spinner(t.judging(waiting)));
  if (!turns) return stillJudging || h("p", { class: "faint" }, headline.message);
  return [
    h("p", { id: "headline" }, headline.message),
    h("p", { id: "trend", "data-trend": trend }, trendText),
    weeklyCurve(weeks),
    h("p", { class: "faint key" }, t.curveKey),
    stillJudging,
  ];
}

/** @param {import("./types.js").Kind} kind */
function kindFold({ kind, name, text, weeks }) {
  const title = h("summary", {}, h("span", {}, name, h("small", {}, text)));
  return h("details", { key: kind }, title, weeklyCurve(weeks));
}

/** @param {Progress["opponents"][number]} opponent */
const record = ({ name, text }) => h("li", {}, h("b", {}, name), " ", h("span", {}, text));
