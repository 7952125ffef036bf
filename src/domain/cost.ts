/** The tokens of one request. `inputTokens` includes those read from the cache and those written to it. */
export interface TokenUsage {
  inputTokens: number
  cachedTokens: number
  cacheWriteTokens?: number | undefined
  outputTokens: number
}

/** What one request to a model costs, in US dollars. A long request may have higher rates, so never pass it a sum. */
export type Price = (usage: TokenUsage) => number

/** Dollars for a million tokens. Without a rate of their own, cached tokens cost as much as other input. */
export interface Rates {
  input: number
  output: number
  'cache-read'?: number | undefined
  'cache-write'?: number | undefined
}

/** Divides the input by how it is billed. Some servers report more cached tokens than input. */
export function inputParts({ inputTokens, cachedTokens, cacheWriteTokens = 0 }: TokenUsage): {
  plain: number
  read: number
  written: number
} {
  const read = Math.max(0, Math.min(cachedTokens, inputTokens))
  const written = Math.max(0, Math.min(cacheWriteTokens, inputTokens - read))
  return { plain: Math.max(0, inputTokens - read - written), read, written }
}

export function priceAt(rates: Rates): Price {
  const { input, output, 'cache-read': cacheRead = input, 'cache-write': cacheWrite = input } = rates
  return usage => {
    const { plain, read, written } = inputParts(usage)
    return (plain * input + read * cacheRead + written * cacheWrite + Math.max(0, usage.outputTokens) * output) / 1e6
  }
}

/** The most that a request can cost: writing to the cache is dearer than plain input with some providers. */
export const highestCost = (price: Price, inputTokens: number, outputTokens: number): number =>
  Math.max(
    price({ inputTokens, cachedTokens: 0, outputTokens }),
    price({ inputTokens, cachedTokens: 0, cacheWriteTokens: inputTokens, outputTokens }),
  )

/** Unknown if any part is. The sum is rounded, so that it does not depend on the order of its parts. */
export function sumCosts(costs: (number | undefined)[]): number | undefined {
  let sum = 0
  for (const cost of costs) {
    if (cost === undefined) return undefined
    sum += Math.round(cost * 1e9)
  }
  return sum / 1e9
}

/** Whole cents, but two digits of a smaller amount, so that nothing that was paid for reads as free. */
export const formatDollars = (dollars: number): string =>
  `$${dollars.toLocaleString('en-US', dollars > 0 && dollars < 0.01 ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 })}`
