// The newest answers, which a phone takes seconds to work out. The page can do without them, so
// they lie apart from what the browser must keep, and a failure to store them goes unsaid.

/** @typedef {{id: string, key: string, advice: import("./types.js").Advice}} Cached */

const NAME = "feudbot-answers";
const MOST = 16;
const { release } = document.documentElement.dataset;

/**
 * @param {string} id A position's.
 * @param {string} key Of the question.
 */
export const cachedAnswer = (id, key) =>
  all().find((each) => each.id === id && each.key === key)?.advice;

/**
 * @param {string} id
 * @param {string} key
 * @param {Cached["advice"]} advice
 */
export function cacheAnswer(id, key, advice) {
  store([{ id, key, advice }, ...all().filter((each) => each.id !== id)].slice(0, MOST));
}

/** @param {string[]} ids Of the positions whose answers are still of use. */
export function keepAnswersOf(ids) {
  store(all().filter(({ id }) => ids.includes(id)));
}

/** @returns {Cached[]} */
function all() {
  try {
    const stored = JSON.parse(localStorage.getItem(NAME) ?? "{}");
    return stored.release === release ? stored.answers : [];
  } catch {
    return [];
  }
}

/** @param {Cached[]} answers */
function store(answers) {
  try {
    localStorage.setItem(NAME, JSON.stringify({ release, answers }));
  } catch {
    // forbidden, or full
  }
}
