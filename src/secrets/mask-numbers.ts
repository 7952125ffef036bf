import { getOrCreate } from '../domain/collections.ts'
import { digest } from '../domain/fingerprint.ts'

const FIRST = 100_000
const RANGE = 900_000

/** Counts up from a number that depends only on the name, so that one file's secrets do not renumber another's. */
function counter(name: string, taken: ReadonlySet<number>): () => number {
  let number = FIRST + (Number.parseInt(digest(name, 8), 16) % RANGE)
  return () => {
    while (taken.has(number)) number++
    return number++
  }
}

/**
 * Assigns the numbers in masks. A number comes from where a secret is first seen, so it reveals nothing of the value.
 */
export class MaskNumbers {
  readonly #numbers = new Map<string, number>()
  readonly #taken = new Set<number>()

  /** Gives each secret of a changed file the number that it has in every text. Call it in a fixed order of files. */
  register(path: string, values: string[]): void {
    if (values.length === 0) return
    const next = counter(path, this.#taken)
    for (const value of values) {
      if (this.#numbers.has(value)) continue
      const number = next()
      this.#numbers.set(value, number)
      this.#taken.add(number)
    }
  }

  /** Numbers the secrets of one text. Nothing is recorded, so the order in which texts are read does not matter. */
  forText(name: string): (value: string) => number {
    const own = new Map<string, number>()
    const next = counter(name, this.#taken)
    return value => this.#numbers.get(value) ?? getOrCreate(own, value, next)
  }
}
