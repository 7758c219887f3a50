// The parts of the service's answers that the views use. /openapi.json describes them in full.

/**
 * @typedef {[number, number]} Square
 * @typedef {[number, number, string]} Placement
 * @typedef {{code: string | null, message: string, params: any}} Note
 *
 * @typedef {object} Position
 * @property {string} language
 * @property {string[]} board
 * @property {string[]} bonuses
 * @property {string} rack
 * @property {[number, number] | null} [scores]
 * @property {number} [passes]
 * @property {{squares: Square[]} | null} [last_move]
 * @property {{pass_limit?: number}} [rules]
 *
 * @typedef {object} DoubtFields
 * @property {string} kind
 * @property {Square | null} square
 * @property {string | null} at
 * @property {number | null} rack_slot
 * @property {string[]} alternatives
 * @typedef {Note & DoubtFields} Doubt
 *
 * @typedef {object} Entry A filed position, with what its game says of it.
 * @property {string} id
 * @property {string | null} file
 * @property {string | null} game
 * @property {string | null} game_name
 * @property {string | null} portrait
 * @property {string | null} latest The id of its game's newest position.
 * @property {Position} position
 * @property {Doubt[]} doubts
 * @property {Note[]} coded_notes
 * @property {Note[]} history
 * @property {Note | null} notice
 * @property {Note | null} problem
 * @property {Placement[]} pending
 * @property {string[]} unseen
 * @property {string[]} seen_words
 * @property {number} in_bag
 * @property {boolean | null} my_turn
 * @property {string | null} dictionary
 * @property {string | null} opponent Their level, if the player has said it.
 * @property {number} most_passes
 * @property {boolean} own_last_move
 * @property {boolean} game_over
 * @property {boolean} language_guessed
 * @property {boolean} corrected
 * @property {boolean} can_undo
 * @property {boolean} saved
 * @property {boolean} coached
 * @property {boolean} saw_answer
 * @property {(number | null)[] | null} one_score
 *
 * @typedef {object} Move One from the list of all moves has not been weighed, and lacks the rest.
 * @property {"play" | "swap" | "pass"} kind
 * @property {string} word
 * @property {string[]} words
 * @property {string[]} unsure
 * @property {number} score
 * @property {Square} square
 * @property {string | null} at
 * @property {"across" | "down"} direction
 * @property {Placement[]} placements
 * @property {string[]} tiles
 * @property {string[]} kept
 * @property {Note[]} directions
 * @property {number | null} [win_chance]
 * @property {Note | null} [gist]
 * @property {Note[]} [reasons]
 * @property {Note[]} [comparison]
 * @property {Note[]} [warnings]
 * @property {Note[]} [verdict]
 * @property {Note[]} [spoiler_free_verdict]
 * @property {string | null} [grade]
 * @property {Note[]} [coaching]
 * @property {Record<string, number>} [parts]
 * @property {[number, number, number][]} [landings]
 * @property {{example: Move | null} | null} [risk]
 *
 * @typedef {object} Advice
 * @property {Move[]} candidates
 * @property {Move[]} yours
 * @property {Move | null} top_scorer
 * @property {Move | null} safest
 * @property {Note | null} safest_note
 * @property {Move | null} best_sure
 * @property {Move | null} best_swap
 * @property {Note | null} best_swap_note
 * @property {Note | null} opponent_note
 * @property {{opening: string[], turns: string[], outcome: string} | null} endgame
 * @property {Note[]} hints
 * @property {Note[]} coded_notes
 * @property {Note | null} holdings_note
 * @property {Note | null} unknown_words_note
 * @property {Note | null} proven_words_note
 *
 * @typedef {object} WordList
 * @property {string} language
 * @property {string} source
 * @property {number} size
 * @property {string[]} allowed
 * @property {string[]} banned
 * @property {boolean} imported
 * @property {string | null} offer
 */

export {};
