import { listPrice } from '../adapters/list-prices.ts'
import { resolveEndpoint } from '../adapters/models/endpoint.ts'
import { ratesFor } from '../config/price.ts'
import type { Settings } from '../config/settings.ts'
import { getOrCreate } from '../domain/collections.ts'
import { type Price, priceAt } from '../domain/cost.ts'
import { UsageError } from '../domain/errors.ts'
import { isEmbedded, type Prices } from '../domain/model.ts'

async function findPrice(model: string, settings: Settings): Promise<Price | undefined> {
  const rates = ratesFor(model, settings)
  if (rates) return priceAt(rates)
  if (isEmbedded(model)) return undefined
  const tier = settings['extra-body']?.service_tier
  try {
    const { url } = resolveEndpoint({ model, baseUrl: settings['base-url'], protocol: settings.protocol })
    return await listPrice(model, url, typeof tier === 'string' ? tier : undefined)
  } catch (error) {
    // `plan` needs no model, so it may have no usable address.
    if (error instanceof UsageError) return undefined
    throw error
  }
}

/** The `price` setting wins over the provider's list price. Nothing is looked up until it is asked for. */
export function pricesFor(settings: Settings): Prices {
  const found = new Map<string, Promise<Price | undefined>>()
  return role => {
    const model = (role && settings.models?.[role]) ?? settings.model ?? ''
    return getOrCreate(found, model, () => findPrice(model, settings))
  }
}
