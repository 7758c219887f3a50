// The coach's first screen: the one button for today's training, and the progress below it.

import { gameLanguages } from "../settings/context.js";
import { train as t } from "../shared/labels.js";
import { action, h } from "../shared/render.js";
import { trainAddress } from "../shell/addresses.js";
import { go } from "../shell/history.js";
import { chooseLanguage, chosenLanguage } from "./asking.js";
import { refresh, stopLoading } from "./loading.js";
import { refusalNote, summary } from "./notes.js";
import { progressSections } from "./progress.js";
import { isPreparing, state, update } from "./state.js";

export function startScreen() {
  const { today, progress, refusal } = state;
  const hasCards = today?.due.length || (isPreparing() && !refusal);
  const start = () => go(trainAddress({ cards: "today" }));
  return h(
    "div",
    { id: "coach-start", class: "stack" },
    h(
      "section",
      { id: "today", class: "card stack" },
      h("h2", {}, t.today),
      h("div", { role: "status" }, (Boolean(today?.left) || !refusal) && summary()),
      Boolean(hasCards) &&
        action(today?.done ? t.resume : t.start, start, { id: "start", class: "primary" }),
    ),
    refusalNote(),
    languageField(),
    progress && progressSections(progress),
  );
}

function languageField() {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    chooseLanguage(target.value);
    stopLoading();
    update({ today: null, progress: null, isStuck: false });
    refresh();
  };
  const choices = [["", t.allLanguages], ...gameLanguages()];
  const options = choices.map(([value, name]) => h("option", { value }, name));
  const select = h(
    "select",
    { id: "train-language", value: chosenLanguage() ?? "", onchange },
    options,
  );
  return h("label", { key: "language", class: "field faint" }, t.language, select);
}
