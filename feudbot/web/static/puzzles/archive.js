// The archive: the days and levels that this browser has played, and the streak.

import { api } from "../shared/api.js";
import { fill, make } from "../shared/dom.js";
import { post, showWork } from "../shared/files.js";
import { puzzles as t } from "../shared/labels.js";
import { capitalised, languageName } from "../shared/language.js";
import { owner } from "../shared/owner.js";
import { openSheet } from "../shared/sheet.js";
import { daysAfter } from "./days.js";
import { longDate } from "./parts.js";

/** @typedef {{date: string, language: string, level?: string | null}} Deal */
/** @typedef {Deal & {result: string, score: number | null}} Played */

const RECENT_DAYS = 7; // are listed even if they were not played
/** @type {Record<string, string>} */
const SIGNS = { won: "★", helped: "☆", lost: "✕", unjudged: "·", begun: "▸", unreadable: "?" };

/** @param {string} puzzle */
function history(puzzle) {
  const request = { query: { owner: owner(), puzzle } };
  return api("/api/puzzle/archive", request);
}

/** @param {{current: number, longest: number}} streak */
const streakText = ({ current, longest }) => t.streak(current, longest);

/**
 * A line that gets the streak when it is known. A result can do without it.
 * @param {string} puzzle
 */
export function streakLine(puzzle) {
  const line = make("p", { class: "streak" });
  history(puzzle).then(
    (streak) => fill(line, streakText(streak)),
    () => line.remove(),
  );
  return line;
}

/**
 * @param {import("./visit.js").Visit} visit
 * @param {string} language
 */
export function openArchive(visit, language) {
  const place = make("div", { class: "stack" });
  const draw = () => showWork(place, t.archiveWait, () => archive(visit, language));
  visit.atMidnight.add(draw);
  openSheet(t.archive, place).addEventListener("close", () => visit.atMidnight.delete(draw));
  draw();
}

/**
 * The server is asked for the date, so that "Today" is the day that its links lead to.
 * @param {import("./visit.js").Visit} visit
 * @param {string} language
 */
async function archive({ puzzle, choices }, language) {
  const asked = [history(puzzle), post("/api/puzzle/today", { language })];
  const [{ played, ...streak }, day] = await Promise.all(asked);
  const levels = puzzle === "three-plays" ? Object.keys(t.levels) : [null];
  const heads = [t.day, ...levels.map((level) => (level ? t.levels[level] : t.bestScore))];
  const rows = daysToList(played, day).map((deal) => dayRow(deal, levels, played, day, choices));
  const head = make(
    "tr",
    {},
    heads.map((text) => make("th", { scope: "col" }, text)),
  );
  return [
    make("p", { class: "streak" }, streakText(streak)),
    make("p", { class: "faint" }, t.archiveKeys[puzzle]),
    make("table", { class: "archive" }, head, rows),
  ];
}

/**
 * The newest first, each once for each language.
 * @param {Deal[]} played
 * @param {{today: string, language: string}} day
 * @returns {Deal[]}
 */
function daysToList(played, { today, language }) {
  const recent = Array.from({ length: RECENT_DAYS }, (_, ago) => ({
    date: daysAfter(today, -ago),
    language,
  }));
  const deals = [...played, ...recent].filter(({ date }) => !Number.isNaN(Date.parse(date)));
  const days = new Map(deals.map((deal) => [`${deal.date} ${deal.language}`, deal]));
  return [...days.values()].sort((a, b) => b.date.localeCompare(a.date));
}

/**
 * @param {Deal} deal
 * @param {(string | null)[]} levels
 * @param {Played[]} played
 * @param {{today: string, language: string}} day
 * @param {import("./choices.js").Choices} choices
 */
function dayRow({ date, language }, levels, played, day, choices) {
  const games = played.filter((game) => game.date === date && game.language === language);
  const name = date === day.today ? t.today : longDate(date, "medium");
  const tongue = language !== day.language && capitalised(languageName(language));
  const cells = levels.map((level) => {
    const { result, score } = games.find((game) => game.level === level) ?? {};
    const href = choices.addressWith({
      date: date === day.today ? null : date,
      language,
      level,
    });
    const said = [name, tongue, level && t.levels[level], t.results[result ?? "unplayed"], score];
    const link = { href, class: result, "aria-label": said.filter(Boolean).join(", ") };
    return make("td", {}, make("a", link, result ? `${SIGNS[result]} ${score ?? ""}` : "·"));
  });
  return make(
    "tr",
    {},
    make("th", { scope: "row" }, name, tongue && make("small", {}, tongue)),
    cells,
  );
}
