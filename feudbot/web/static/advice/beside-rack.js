// What stands beside the rack: the game's language.

import { byId } from "../shared/dom.js";
import { capitalised, languageName } from "../shared/language.js";
import { openSettings } from "./settings.js";

/** @param {{language: string}} position */
export function drawBesideRack({ language }) {
  byId("game-language").textContent = capitalised(languageName(language));
  byId("game-language").onclick = openSettings;
}
