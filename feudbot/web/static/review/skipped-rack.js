// Typing my tiles for a turn that has no screenshot, so that the review can judge it.

import { changeGames } from "../games/filed.js";
import { make } from "../shared/dom.js";
import { showWork } from "../shared/files.js";
import { review as t } from "../shared/labels.js";
import { openSheet } from "../shared/sheet.js";

/**
 * @param {string} game
 * @param {number} turn Its number in the review.
 */
export function askForRack(game, turn) {
  const plainText = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  const input = make("input", { required: true, ...plainText });
  const status = make("div", { role: "status" });
  const send = async () => {
    await changeGames("/rack", { body: { game, turn, rack: input.value } });
    sheet.close();
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    showWork(status, t.checking, send);
  };
  const label = make("label", { class: "stack" }, t.rackThen, input);
  const submit = make("button", { class: "primary" }, t.useRack);
  const sheet = openSheet(
    t.typeRack,
    make("form", { class: "stack", onsubmit }, label, status, submit),
  );
  input.focus();
}
