import type { PriceOptions } from '@pydantic/genai-prices'
import { inputParts, type Price } from '../domain/cost.ts'

/** Addresses that the library does not connect with their provider. */
const PROVIDERS: [host: RegExp, id: string][] = [
  [/(^|\.)bedrock-(runtime|mantle)[\w.-]*\.(amazonaws\.com|api\.aws)$/, 'aws'],
  [/\.api\.openai\.com$/, 'openai'],
]

/**
 * Finds a provider's published price in the data that ships with Plumbline. The address names the provider. A model's
 * name never does, because any server may use it for a model that costs something else.
 */
export async function listPrice(model: string, url: URL, serviceTier?: string): Promise<Price | undefined> {
  // No provider serves plain HTTP, so a local server need not wait for the data.
  if (url.protocol !== 'https:') return undefined
  const { calcPrice, findProvider } = await import('@pydantic/genai-prices')
  const known = PROVIDERS.find(([host]) => host.test(url.hostname))?.[1]
  const provider = findProvider(known ? { providerId: known } : { providerApiUrl: url.href })
  if (!provider) return undefined
  // Google takes a name with its publisher or collection in front, such as google/gemini-2.5-pro.
  const name = provider.id === 'google' ? model.replace(/^(models|google|anthropic)\//, '') : model
  const options: PriceOptions = {
    providerId: provider.id,
    ...(serviceTier && { priceContext: { service_tier: serviceTier } }),
  }
  const sample = calcPrice({ input_tokens: 1000, output_tokens: 1000 }, name, options)
  // The data lists some models without rates, which the library takes for free.
  if (!sample?.input_price || !sample.output_price) return undefined
  return usage => {
    const { plain, read, written } = inputParts(usage)
    const tokens = {
      input_tokens: plain + read + written,
      cache_read_tokens: read,
      cache_write_tokens: written,
      output_tokens: Math.max(0, usage.outputTokens),
    }
    return (calcPrice(tokens, name, options) as typeof sample).total_price
  }
}
