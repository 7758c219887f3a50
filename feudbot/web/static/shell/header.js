// The top of every view: a link to each section, the word finder and the settings.

import { common } from "../shared/labels.js";
import { translate } from "../shared/language.js";
import { GAMES } from "./addresses.js";

/** @typedef {import("./addresses.js").Section} Section */

const header = /** @type {HTMLElement} */ (document.getElementById("top"));
const links = [...header.querySelectorAll("a")];
const firstScreens = links.map((link) => link.href);
/** @type {Map<string | undefined, string>} Where the player last was in each section. */
const lastAddresses = new Map();

export function startHeader() {
  translate(header, common);
  const sheets = {
    "open-finder": async () => (await import("../settings/finder.js")).openFinder(),
    "open-settings": async () => (await import("../settings/sheet.js")).openSettings(),
  };
  for (const [id, onclick] of Object.entries(sheets)) {
    Object.assign(document.getElementById(id) ?? {}, { onclick, hidden: false });
  }
}

/**
 * As in a phone's tab bar, a link leads back to where its section was left. From a game's advice
 * or review, the link to the games leads up to their list. The coach's always leads to its button.
 * @param {Section} section
 */
export function markSection(section) {
  if (section !== "train") lastAddresses.set(section, location.pathname + location.search);
  for (const [at, link] of links.entries()) {
    const isHere = link.dataset.text === section;
    const leadsUp = isHere && section === "games";
    link.href = leadsUp ? GAMES : (lastAddresses.get(link.dataset.text) ?? firstScreens[at]);
    link.setAttribute("aria-current", isHere ? "page" : "false");
  }
  document.title = `${common[section]} · feudbot`;
}
