import { isRecord } from '../../domain/collections.ts'
import type { Accumulator } from './codec.ts'

const LAST_EVENT = /^response\.(completed|incomplete|failed)$/

/** The last event holds the whole reply, so earlier deltas only show that the model is still writing. */
export class ResponsesAccumulator implements Accumulator {
  readonly #items: unknown[] = []
  #response: Record<string, unknown> | undefined

  get isClosed(): boolean {
    return this.#response !== undefined
  }

  add({ type, item, response, delta }: Record<string, unknown>): number {
    const status = typeof type === 'string' ? LAST_EVENT.exec(type)?.[1] : undefined
    if (status && isRecord(response)) this.#response = { status, ...response }
    if (type !== 'response.output_item.done') return typeof delta === 'string' ? delta.length : 0
    this.#items.push(item)
    // Hidden reasoning sends no deltas, so a finished item must count as progress for the stall timer.
    return 1
  }

  body(): unknown {
    if (!this.#response) return undefined
    // Some gateways do not repeat the items in the last event.
    const { output } = this.#response
    return { ...this.#response, output: Array.isArray(output) && output.length > 0 ? output : this.#items }
  }
}
