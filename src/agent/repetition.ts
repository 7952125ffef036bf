import { distance } from 'fastest-levenshtein'
import type { ToolCall } from '../domain/model.ts'
import type { ToolResult } from './tool.ts'

/** The model is stuck after this many turns in a row that only repeat earlier calls, or that are refused. */
const MAX_REPEATS = 2
const MAX_REFUSALS = 3
/** The limit on idle turns in a row, which show little that is new. A near copy of the last turn counts twice. */
const MAX_IDLE_TURNS = 8
/** A turn is idle if less than this share of its results is new. */
const MIN_NEW_SHARE = 0.25
/** A near copy of the last turn is idle unless its results hold this many new characters. */
const MIN_NEW_LENGTH = 400
/** A turn is a near copy of the last if its calls differ in at most this share of their letters. */
const VARIATION_SHARE = 0.1
const MAX_COMPARED_LENGTH = 2000

const keyOf = (call: ToolCall): string => `${call.name} ${call.arguments}`
const lengthOf = (lines: string[]): number => lines.reduce((sum, line) => sum + line.length, 0)

/** Notices when a model repeats itself, so that the loop can stop it before the limit of turns. */
export class RepetitionDetector {
  #repeats = 0
  #refusals = 0
  #idleTurns = 0
  #lastLetters = ''
  readonly #calls = new Set<string>()
  readonly #lines = new Set<string>()

  record(calls: ToolCall[], results: ToolResult[]): void {
    const lines = results.flatMap(result => result.text.split('\n'))
    const newLength = lengthOf(lines.filter(line => !this.#lines.has(line)))
    const letters = calls.map(keyOf).join('').replace(/\P{L}/gu, '').slice(0, MAX_COMPARED_LENGTH)
    const isVariation = distance(letters, this.#lastLetters) <= letters.length * VARIATION_SHARE
    const isIdle = newLength < lengthOf(lines) * MIN_NEW_SHARE || (isVariation && newLength < MIN_NEW_LENGTH)

    this.#repeats = calls.every(call => this.#calls.has(keyOf(call))) ? this.#repeats + 1 : 0
    this.#refusals = results.some(result => result.refused) ? this.#refusals + 1 : 0
    this.#idleTurns = isIdle ? this.#idleTurns + (isVariation ? 2 : 1) : 0
    this.#lastLetters = letters
    for (const call of calls) this.#calls.add(keyOf(call))
    for (const line of lines) this.#lines.add(line)
  }

  /** The model is certainly making no progress. */
  get isStuck(): boolean {
    return this.#repeats >= MAX_REPEATS || this.#refusals >= MAX_REFUSALS
  }

  /** The model may be stuck, or may be ruling things out one by one. */
  get isIdle(): boolean {
    return this.#idleTurns >= MAX_IDLE_TURNS
  }
}
