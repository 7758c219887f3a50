// The archive: the days and levels that this browser has played, and the streak.

import { fill, make } from "../shared/dom.js";
import { post, showWork } from "../shared/files.js";
import { puzzles as t } from "../shared/labels.js";
import { capitalised, languageName } from "../shared/language.js";
import { openSheet } from "../shared/sheet.js";
import { everything, load } from "../shared/storage.js";
import { addressWith, longDate } from "./parts.js";
import { hintsTaken } from "./progress.js";

/** @typedef {{date: string, language: string, level?: string}} Deal */
/** @typedef {Deal & {result: string, score: number | null}} Played */

const BATCH = 50; // the most that the service takes
const RECENT_DAYS = 7; // are listed even if they were not played
/** @type {Record<string, string>} */
const SIGNS = { won: "★", helped: "☆", lost: "✕", unjudged: "·", begun: "▸", unreadable: "?" };

/** @type {Record<string, {names: RegExp, levels: (string | undefined)[], kept: (deal: string) => object | null}>} */
const PUZZLES = {
  "three-plays": {
    names: /^puzzle\.(?:three-plays|hints)\.([\d-]{10}\.\w+\.\w+)$/,
    levels: Object.keys(t.levels),
    kept: (deal) => ({
      turns: load(`puzzle.three-plays.${deal}`) ?? [],
      computer_turns: load(`puzzle.par.${deal}`),
      hints: hintsTaken(deal),
    }),
  },
  "free-grid": {
    names: /^puzzle\.(?:free-grid|best)\.([\d-]{10}\.\w+)$/,
    levels: [undefined],
    kept: (deal) => {
      const grid = load(`puzzle.free-grid.${deal}`) ?? [];
      const best = load(`puzzle.best.${deal}`)?.grid;
      return best || grid.length ? { grid, best } : null;
    },
  },
};

/** @param {string} puzzle */
async function history(puzzle) {
  const { names, kept } = PUZZLES[puzzle];
  const found = Object.keys(everything()).flatMap((name) => name.match(names)?.[1] ?? []);
  const deals = [...new Set(found)].flatMap((name) => {
    const [date, language, level] = name.split(".");
    const progress = kept(name);
    return progress ? { date, language, level, ...progress } : [];
  });
  /** @type {Played[]} */
  const played = [];
  while (played.length < deals.length) {
    const batch = deals.slice(played.length, played.length + BATCH);
    const { results } = await post(`/api/puzzle/${puzzle}/results`, { deals: batch });
    played.push(...batch.map((deal, at) => ({ ...deal, ...results[at] })));
  }
  const dates = played.filter(({ result }) => result === "won").map(({ date }) => date);
  return { played, streak: await post("/api/puzzle/streak", { dates: [...new Set(dates)] }) };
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
    ({ streak }) => fill(line, streakText(streak)),
    () => line.remove(),
  );
  return line;
}

/**
 * @param {string} puzzle
 * @param {{today: string, language: string}} day
 */
export function openArchive(puzzle, day) {
  const place = make("div", { class: "stack" });
  openSheet(t.archive, place);
  showWork(place, t.archiveWait, async () => {
    const { played, streak } = await history(puzzle);
    const { levels } = PUZZLES[puzzle];
    const heads = [t.day, ...levels.map((level) => (level ? t.levels[level] : t.bestScore))];
    const rows = daysToList(played, day).map((deal) => dayRow(deal, levels, played, day));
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
  });
}

/**
 * The newest first, each once for each language.
 * @param {Deal[]} played
 * @param {{today: string, language: string}} day
 * @returns {Deal[]}
 */
function daysToList(played, { today, language }) {
  const recent = Array.from({ length: RECENT_DAYS }, (_, ago) => {
    const date = new Date(Date.parse(today) - ago * 86_400_000).toISOString().slice(0, 10);
    return { date, language };
  });
  const deals = [...played, ...recent].filter(({ date }) => !Number.isNaN(Date.parse(date)));
  const days = new Map(deals.map((deal) => [`${deal.date} ${deal.language}`, deal]));
  return [...days.values()].sort((a, b) => b.date.localeCompare(a.date));
}

/**
 * @param {Deal} deal
 * @param {(string | undefined)[]} levels
 * @param {Played[]} played
 * @param {{today: string, language: string}} day
 */
function dayRow({ date, language }, levels, played, day) {
  const games = played.filter((game) => game.date === date && game.language === language);
  const name = date === day.today ? t.today : longDate(date, "medium");
  const tongue = language !== day.language && capitalised(languageName(language));
  const cells = levels.map((level) => {
    const { result, score } = games.find((game) => game.level === level) ?? {};
    const href = addressWith({
      date: date === day.today ? null : date,
      language,
      level: level ?? null,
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
