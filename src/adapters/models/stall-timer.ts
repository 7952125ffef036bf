const CHARACTERS_PER_TOKEN = 4
/** A stream with more characters than this for each token of the limit has ignored the limit, and may never end. */
const MAX_CHARACTERS_PER_TOKEN = 16

/** Aborts a call once the model has written nothing for a while. Keep-alives do not count as writing. */
export class StallTimer {
  readonly #controller = new AbortController()
  readonly signal: AbortSignal = this.#controller.signal
  readonly #timer: NodeJS.Timeout
  readonly #maxCharacters: number
  #characters = 0

  constructor(milliseconds: number, outputLimit = Infinity) {
    this.#timer = setTimeout(() => this.#controller.abort(), milliseconds)
    this.#maxCharacters = outputLimit * MAX_CHARACTERS_PER_TOKEN
  }

  /** An estimate of what has been written so far. */
  get outputTokens(): number {
    return Math.ceil(this.#characters / CHARACTERS_PER_TOKEN)
  }

  record(characters: number): void {
    this.#characters += characters
    if (characters > 0 && this.#characters <= this.#maxCharacters) this.#timer.refresh()
  }

  stop(): void {
    clearTimeout(this.#timer)
  }
}
