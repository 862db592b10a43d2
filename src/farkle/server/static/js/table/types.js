// What the server sends. Only the type checker reads this file.

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string} name
 * @property {number} colour
 * @property {number} score
 * @property {number} streak
 * @property {boolean} playing
 * @property {boolean} phone
 * @property {string | null} bot
 * @property {string | null} stand_in
 * @property {number} wins
 * @property {number} [chance]
 */

/**
 * What rolling and banking would mean.
 * @typedef {object} Choices
 * @property {number} stake
 * @property {number} roll
 * @property {boolean} hot
 * @property {number} farkle_chance
 * @property {string | null} no_bank
 * @property {boolean} adoptable
 */

/** @typedef {Choices & {dice: number[], points: number, reason: string}} Keep */

/**
 * @typedef {object} TurnFacts
 * @property {number} seat
 * @property {number | null} next
 * @property {"start" | "adopted" | "rolled" | "kept"} stage
 * @property {number[]} aside
 * @property {{points: number, reason: string} | null} kept
 * @property {string | null} warning
 * @property {number} minimum
 * @property {"final" | "last" | "playoff" | null} ending
 * @property {number | null} to_beat
 * @property {Choices | null} offer
 * @typedef {TurnFacts & Choices} Turn
 */

/** @typedef {{n: number, kind: string, text: string, player?: number, dice?: number[]}} News */

/** @typedef {number | boolean | string | number[]} Value */
/** @typedef {Record<string, Value>} Rules */

/**
 * @typedef {object} View
 * @property {string} code
 * @property {number} seq
 * @property {number} turn_seq
 * @property {"lobby" | "playing" | "over"} phase
 * @property {"screen" | "real"} dice
 * @property {Rules} rules
 * @property {string} rules_title
 * @property {string[]} highlights
 * @property {number} big_turn
 * @property {string | null} trouble
 * @property {number} step
 * @property {boolean} locked
 * @property {boolean} coach
 * @property {boolean} show_chances
 * @property {boolean} [chances_exact]
 * @property {"easy" | "fast"} pace
 * @property {{id: number, seat: number}[]} claims
 * @property {News[]} recent
 * @property {Player[]} players
 * @property {Player[]} waiting
 * @property {string[]} winners
 * @property {string} [game]
 * @property {number} [round]
 * @property {Turn} [turn]
 * @property {number[]} faces
 * @property {number[]} selected
 * @property {Keep[]} keeps
 * @property {{text: string, seat: number | null} | null} [undo]
 * @property {{text: string} | null} [redo]
 */

/**
 * @typedef {object} Entry
 * @property {number} move
 * @property {number} round
 * @property {number} seat
 * @property {"bank" | "farkle" | "skip" | "adjust"} kind
 * @property {number} points
 * @property {number} total
 * @property {number | null} penalty
 * @property {number | null} left
 */

/**
 * @typedef {object} Setting
 * @property {string} key
 * @property {string} group
 * @property {string} label
 * @property {string} help
 * @property {{low: number, high: number, step: number} | null} bounds
 * @property {string[]} parts
 * @property {Record<string, string>} words
 * @property {Value | null} usual
 */

/**
 * What the lobby offers.
 * @typedef {object} Offers
 * @property {Setting[]} settings
 * @property {{name: string, about: string, rules: Rules}[]} presets
 * @property {{name: string, rules: Rules}[]} saved
 * @property {Rules} last_rules
 * @property {string[]} last_people
 * @property {{kind: string, about: string}[]} bots
 */

/**
 * @typedef {object} Invitation
 * @property {string} url
 * @property {string} qr
 * @property {boolean} reachable
 * @property {boolean} same_wifi
 * @property {{ip: string, interface: string}[]} addresses
 */

export {};
