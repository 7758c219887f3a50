// The sheet of settings, which opens over any view.

import { isApp } from "../app/status.js";
import { button, make } from "../shared/dom.js";
import { choice, section, tick } from "../shared/fields.js";
import { app, common, settings as t } from "../shared/labels.js";
import { pageLanguage, switchLanguage } from "../shared/language.js";
import { openSheet } from "../shared/sheet.js";
import { openYourData } from "../shared/your-data.js";
import { context, usualLanguage } from "./context.js";
import { options, setOptions, wordsChanged } from "./options.js";
import { ownWords } from "./own-words.js";
import { wordListSection } from "./word-list.js";

/** @type {[string, string][]} Each in its own language, for a player who cannot read the other. */
const PAGE_LANGUAGES = [
  ["da", "Dansk"],
  ["en", "English"],
];
const TIMES = [0.5, null, 5, 15, 30]; // seconds; null is the usual, fixed amount of work

export function openSettings() {
  const language = context.entry?.position.language ?? usualLanguage();
  const toData = () => {
    sheet.close();
    openYourData(() => wordsChanged());
  };
  const licences = new URL("../../licences.html", import.meta.url);
  const sheet = openSheet(
    common.settings,
    choice(t.pageLanguage, PAGE_LANGUAGES, pageLanguage, switchLanguage),
    adviceSection(),
    wordListSection(language),
    section(t.ownWords, ownWords(language)),
    section(common.data.title, button(t.saveOrRestore, toData)),
    isApp && make("a", { href: licences, class: "licences" }, app.licences),
  );
}

function adviceSection() {
  const { common: everyday, sure, seconds } = options();
  /** @type {[number | null, string][]} */
  const times = TIMES.map((time) => [time, timeName(time)]);
  return section(
    t.theAdvice,
    tick(t.everydayWords, everyday, (common) => setOptions({ common })),
    tick(t.sureWords, sure, (sure) => setOptions({ sure })),
    choice(t.thinkingTime, times, seconds, (seconds) => setOptions({ seconds })),
  );
}

/** @param {number | null} seconds */
function timeName(seconds) {
  if (seconds === null) return t.usualTime;
  return seconds < 1 ? t.quickTime : t.time(seconds);
}
