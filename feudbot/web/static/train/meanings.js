// What an answer's words are, where to look them up, and banning one that Wordfeud rejects.

import { wordsChanged } from "../settings/options.js";
import { enqueueWords } from "../settings/unsent-words.js";
import { make } from "../shared/dom.js";
import { advice, common, finder, train as t } from "../shared/labels.js";
import { capitalised } from "../shared/language.js";
import { action, h } from "../shared/render.js";
import { confirm } from "../shared/sheet.js";
import { updateCard } from "./state.js";

/** @typedef {import("./state.js").OpenCard} OpenCard */

/** @param {OpenCard} open */
export function meanings(open) {
  return open.answer?.meanings.map(({ word, text, url }) => {
    const link = { href: url, target: "_blank", rel: "noopener noreferrer" };
    return h(
      "div",
      { key: word, class: "card meaning" },
      h("h3", {}, word),
      text?.split("; ").map((part) => h("p", {}, `${capitalised(part)}.`)),
      h(
        "div",
        { class: "row" },
        url && h("a", link, finder.lookUp(new URL(url).host)),
        banning(open, word),
      ),
    );
  });
}

/** @type {(open: OpenCard, word: string) => import("../shared/render.js").Content} */
function banning({ card: { language }, banned }, word) {
  const change = (/** @type {"ban" | "undo"} */ how, /** @type {string[]} */ after) => {
    enqueueWords({ language, action: how, words: [word] });
    updateCard({ banned: after });
    wordsChanged(); // which has the view send it
  };
  const ban = () => change("ban", [...banned, word]);
  const undo = () =>
    change(
      "undo",
      banned.filter((other) => other !== word),
    );
  const ask = () => confirm(t.banSure(word), t.ban, ban, make("p", {}, advice.banLasts));
  if (!banned.includes(word)) return action(t.rejected, ask, { class: "quiet" });
  return h(
    "span",
    { role: "status" },
    advice.banned(word),
    " ",
    action(common.undo, undo, { class: "quiet" }),
  );
}
