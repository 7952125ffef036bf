import { z } from 'zod'
import { isRecord } from '../domain/collections.ts'
import type { Rates } from '../domain/cost.ts'

/** Rates by the model's name. Those that were given without a name are under the empty one. */
type RatesByModel = Record<string, Rates>

const AMOUNT = 'an amount of dollars above 0, such as 5 or 0.50'
const RATES =
  'dollars for a million tokens, as "input=3, output=15", with cache-read and cache-write if they differ, and "NAME:" before the rates of another model'
const RATE = /(?<![^\s,{])(input|output|cache[-_]read|cache[-_]write)\s*[:=]\s*\$?([^\s,}]*(?:,\d+)?)/gi

export const dollars = z.preprocess(
  value => (typeof value === 'string' ? Number(value.trim().replace(/^\$/, '')) : value),
  z.number(AMOUNT).positive(AMOUNT),
)

/** Writes a YAML value the way that it would be typed in an input. */
function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join('\n')
  if (!isRecord(value)) return String(value)
  // Rates without a name come first, or they would read as those of the model before them.
  const entries = Object.entries(value).sort(([, a], [, b]) => Number(isRecord(a)) - Number(isRecord(b)))
  return entries.map(([key, inner]) => `${key}: ${asText(inner)}`).join('\n')
}

/** Any text between two rates names the model of the rates that follow. Undefined if the text has another form. */
function parseRates(text: string): Record<string, Record<string, number>> | undefined {
  const byModel = new Map<string, Record<string, number>>()
  const bare = (between: string): string => between.replace(/^[\s,{}]+|[\s,{}]+$/g, '')
  let [model, end] = ['', 0]
  for (const { 0: whole, 1: written = '', 2: amount, index } of text.matchAll(RATE)) {
    const heading = bare(text.slice(end, index))
    if (heading && !/^\S+:$/.test(heading)) return undefined
    if (heading) model = heading.slice(0, -1)
    const [key, rates] = [written.toLowerCase().replace('_', '-'), byModel.get(model) ?? {}]
    if (key in rates) return undefined
    byModel.set(model, { ...rates, [key]: Number(amount || NaN) })
    end = index + whole.length
  }
  return end === 0 || bare(text.slice(end)) ? undefined : Object.fromEntries(byModel)
}

/** No model is this cheap. Other tools list the price of one token, which would keep `max-cost` from ever applying. */
const MIN_RATE = 0.0005
const rate = z.number(RATES).refine(amount => amount === 0 || amount >= MIN_RATE, RATES)

export const price: z.ZodType<RatesByModel> = z.preprocess(
  value => parseRates(asText(value)),
  z.record(
    z.string(),
    z.object({ input: rate, output: rate, 'cache-read': rate.optional(), 'cache-write': rate.optional() }),
    RATES,
  ),
)

interface Priced {
  model?: string | undefined
  price?: RatesByModel | undefined
}

export function ratesFor(name: string, { model = '', price = {} }: Priced): Rates | undefined {
  const named = Object.keys(price).findLast(key => key.toLowerCase() === name.toLowerCase())
  if (named !== undefined) return price[named]
  return name === model ? price[''] : undefined
}

/** Puts the rates without a name under the name of their model, so that they do not pass to one that replaces it. */
export function boundToModel({ model, price }: Priced): RatesByModel | undefined {
  const { '': unnamed, ...named } = price ?? {}
  return model && unnamed ? { [model]: unnamed, ...named } : price
}
