// One game of an analysis, as the service gives it, and what follows from it directly.

/**
 * @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Grade
 * @typedef {"played" | "best" | "top"} Role Which of a turn's moves.
 * @typedef {{turn: number, move: Role}} Place The open turn's index, and the move on the board.
 * @typedef {{after_turn: number, step: number, chance: number, joined: boolean}} Point
 * @typedef {{caption: string, text: string}} Captioned
 * @typedef {{after_turn: number, player: string, words: string[], scores: number[]}} Happening
 * @typedef {Captioned & Happening} Incident A penalty or a resignation in a practice game.
 */

/**
 * @typedef {object} Move Its fields are null where it is not known.
 * @property {string} kind
 * @property {string | null} word
 * @property {number | null} score
 * @property {[number, number, string][] | null} placements
 * @property {string[] | null} tiles
 */

/**
 * @typedef {object} Judgement
 * @property {"me" | "opponent"} player
 * @property {any} position Before the move.
 * @property {number[] | null} scores After it.
 * @property {string | null} file
 * @property {Move | null} played
 * @property {Move | null} best
 * @property {Move | null} top
 * @property {Grade | null} grade
 * @property {string | null} mistake_name
 * @property {string} cost_text
 * @property {string | null} verdict
 * @property {(Captioned & {role: Role})[]} shown
 * @property {string[]} reasons
 * @property {string[]} warnings
 * @typedef {Move & Judgement} Turn
 */

/**
 * @typedef {object} Game
 * @property {string} headline
 * @property {string} language
 * @property {string[]} files
 * @property {any} position The latest.
 * @property {number[] | null} scores
 * @property {Turn[]} turns
 * @property {{after_turn: number, text: string}[]} gaps
 * @property {Incident[]} incidents
 * @property {Captioned | null} leftovers
 * @property {number[]} mistakes Indexes into `turns`, the costliest first.
 * @property {number} judged
 * @property {number} found_best
 * @property {number} cost
 * @property {Point[]} curve
 * @property {string[]} curve_lines
 * @property {{after: Point} | null} swing
 * @property {{rows: Captioned[], key: string} | null} ledger
 * @property {{file: string, message: string}[]} doubts
 * @property {{message: string}[]} coded_notes
 * @property {{lines: string[], board_lines: string[], advice: any} | null} study
 * @property {number[]} [waiting_turns] Only in the review of a filed game.
 */

/** @param {Turn} turn */
export const isMine = (turn) => turn.player === "me";

/** @param {Game} game */
export const isFinal = (game) => !game.waiting_turns?.length;

/** @type {(game: Game, at: number) => boolean} */
export const isWaiting = (game, at) => game.waiting_turns?.includes(at) ?? false;
