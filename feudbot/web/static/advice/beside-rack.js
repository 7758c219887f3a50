// What stands beside the rack: the game's language, and Undo when there is an edit to take back.

import { byId } from "../shared/dom.js";
import { advice as t } from "../shared/labels.js";
import { capitalised, languageName } from "../shared/language.js";
import { undoEdit } from "./corrections.js";
import { openSettings } from "./settings.js";
import { current } from "./state.js";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (byId(id));

/** @param {{language: string}} position */
export function drawBesideRack({ language }) {
  const name = capitalised(languageName(language));
  Object.assign(element("game-language"), { textContent: name, onclick: openSettings });
  const undo = { textContent: t.undo, onclick: undoEdit, hidden: !current().can_undo };
  Object.assign(element("undo-edit"), undo).setAttribute("aria-label", t.undoEdit);
}
