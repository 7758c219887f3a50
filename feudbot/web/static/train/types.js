// The coach's answers, as the service gives them.

/**
 * @typedef {import("../advice/types.js").Placement} Placement
 * @typedef {{code: string | null, message: string}} Note
 * @typedef {{game?: string, practice?: string}} Source The one game to train on, if any.
 * @typedef {"best" | "played" | "yours"} Role Which of an answer's moves.
 * @typedef {import("../shared/move-choice.js").Choice & {placements: Placement[]}} ShownMove
 * @typedef {{word: string, text: string | null, url: string | null}} Meaning
 */

/**
 * @typedef {object} Card A mistake has a position, and a word has a pattern and a rack.
 * @property {string} id
 * @property {"mistake" | "word"} kind
 * @property {string} language
 * @property {string} question
 * @property {string} origin
 * @property {any} position
 * @property {number} in_bag
 * @property {boolean} can_swap
 * @property {string[]} unseen
 * @property {(string | null)[]} pattern Null is a gap.
 * @property {string[]} rack
 */

/**
 * @typedef {object} Today
 * @property {Card[]} due
 * @property {number} left With the cards that are not ready yet.
 * @property {number} done
 * @property {number} cards
 * @property {boolean} waiting
 * @property {Note} summary
 */

/**
 * @typedef {object} Answer
 * @property {boolean} correct
 * @property {Note} verdict
 * @property {string | null} mistake_name
 * @property {ShownMove | null} best
 * @property {ShownMove | null} played
 * @property {ShownMove | null} yours
 * @property {string[] | null} letters The word's tiles.
 * @property {Note[]} lesson
 * @property {Meaning[]} meanings
 * @property {string} next_text
 */

/**
 * @typedef {{week: string, turns: number, cost_per_turn: number, margin: number | null}} Week
 * @typedef {{kind: string, name: string, text: string, weeks: Week[]}} Kind
 */

/**
 * @typedef {object} Progress
 * @property {number} turns
 * @property {Note} headline
 * @property {Week[]} weeks
 * @property {string} trend
 * @property {string | null} trend_text
 * @property {string | null} work_on_text
 * @property {Kind[]} kinds
 * @property {{text: string | null}} sevens
 * @property {{name: string, text: string}[]} opponents
 * @property {number} waiting Games that have turns left to judge.
 */

export {};
