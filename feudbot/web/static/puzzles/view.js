// The daily puzzles. Each address gets a fresh Visit, so a late answer to the one before changes
// only an element that nobody sees.

import { onSettingsChange } from "../settings/options.js";
import { fill, make } from "../shared/dom.js";
import { load, save } from "../shared/storage.js";
import { go } from "../shell/history.js";
import { Choices } from "./choices.js";
import { openPuzzle, PUZZLES } from "./opening.js";
import { Visit } from "./visit.js";

const element = make("div");
/** @type {Visit | null} */
let visit = null;

/** @type {import("../shell/router.js").View} */
export const view = { element, show, hide };

// Other words give other scores and verdicts.
onSettingsChange(() => visit && show());

function show() {
  const choices = new Choices(location.href);
  const wanted = [choices.asked("puzzle"), load("puzzle")];
  const puzzle = wanted.find((name) => Object.hasOwn(PUZZLES, name)) ?? "three-plays";
  save("puzzle", puzzle);
  // Or a reload would open the puzzle that another tab has chosen since.
  if (!choices.asked("puzzle") && !choices.challenge) {
    return go(choices.addressWith({ puzzle }), { replace: true });
  }
  const focused = element.querySelector(":focus")?.id;
  hide();
  const fresh = new Visit(choices, puzzle);
  visit = fresh;
  fill(element, fresh.element);
  fresh.enter();
  openPuzzle(fresh).then(() => {
    if (focused && document.activeElement === document.body)
      fresh.part(focused)?.focus({ preventScroll: true });
  });
}

function hide() {
  visit?.leave();
  visit = null;
  fill(element);
}
