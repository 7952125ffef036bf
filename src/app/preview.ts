import { requestTokens } from '../agent/token-count.ts'
import type { Settings } from '../config/settings.ts'
import { widthFor } from '../context/bundle-view.ts'
import { contextBudget } from '../context/tuning.ts'
import type { Bundle } from '../domain/bundle.ts'
import { byPath, sumBy } from '../domain/collections.ts'
import { formatDollars, highestCost, sumCosts } from '../domain/cost.ts'
import { isEmbedded, type ModelRole, type Prices } from '../domain/model.ts'
import { overriddenSettings } from '../domain/overrides.ts'
import { sanitizeLog } from '../report/sanitize.ts'
import { pluralize, formatNumber, oneLine } from '../report/text.ts'
import { reviewerPrompt, rulesOf } from '../review/briefing.ts'
import type { EffortProfile } from '../review/pass.ts'
import { readAsPanel, relevantLenses } from '../review/readers/panel.ts'
import { readByHunk } from '../review/readers/per-hunk.ts'
import { CATEGORIES } from '../review/readers/revagent.ts'
import { costLimitOf, unknownPriceAdvice } from './cost-limit.ts'
import type { Plan } from './plan-review.ts'

/** The six tools' descriptions and the list of other files. */
const FIXED_TOKENS = 900
/** RevAgent's prompt for one hunk. */
const COMMENTATOR_TOKENS = 100
/** The assumed length of a reply, reasoning included. */
const REPLY_TOKENS = 1000

export interface Preview {
  version: 1
  base: string
  head: string
  files: {
    path: string
    outcome: 'review' | 'skipped'
    reason?: string | undefined
    rules: string[]
    /** The settings that `overrides` changes for this file. Absent if there are none. */
    overrides?: Record<string, string> | undefined
    bundles: number[]
    tokens: number
  }[]
  bundles: number
  /** For each reader's first request. Look-ups and later passes add to it. */
  estimatedTokens: number
  /** What those requests and a typical reply to each would cost, in dollars. Absent if a price is not known. */
  estimatedCost?: number | undefined
  notes: string[]
}

export interface PlannedRequest {
  tokens: number
  role?: ModelRole
}

function firstRequests(bundle: Bundle, { read, context }: EffortProfile, { language }: Settings): PlannedRequest[] {
  if (read === readByHunk) {
    const hunks = bundle.parts.flatMap(part => part.hunks)
    const tokens = bundle.tokens / hunks.length + COMMENTATOR_TOKENS
    return hunks.flatMap(() => CATEGORIES.map(role => ({ tokens, role })))
  }
  const system = requestTokens({ system: reviewerPrompt(rulesOf(bundle), language, true), tools: [], messages: [] })
  const contextTokens = contextBudget(widthFor(bundle, context), bundle.tokens)
  const tokens = Math.round(system + FIXED_TOKENS + bundle.tokens + contextTokens)
  return read === readAsPanel ? relevantLenses(bundle).map(role => ({ tokens, role })) : [{ tokens }]
}

/** Assumes that nothing is cached yet. Undefined without requests, or if a price is not known. */
export async function estimateCost(requests: PlannedRequest[], prices?: Prices): Promise<number | undefined> {
  const costs = requests.map(async ({ tokens, role }) => {
    const price = await prices?.(role)
    return price && highestCost(price, tokens, REPLY_TOKENS)
  })
  return costs.length > 0 ? sumCosts(await Promise.all(costs)) : undefined
}

/** Describes what a review would do, for `plumbline plan`. It asks no model. */
export async function previewOf(
  plan: Plan,
  settings: Settings,
  prices?: Prices,
  toReview = plan.bundles,
): Promise<Preview> {
  const bundles = toReview.filter(bundle => bundle.shard === (settings.shard?.index ?? 1))
  const parts = byPath(
    bundles.flatMap((bundle, index) =>
      bundle.parts.map(({ file, tokens }) => ({ path: file.path, tokens, bundle: index + 1 })),
    ),
  )
  const requests = bundles.flatMap(bundle => firstRequests(bundle, plan.profileFor(bundle), settings))
  const estimatedTokens = Math.round(sumBy(requests, ({ tokens }) => tokens))
  const estimatedCost = await estimateCost(requests, prices)
  const overridesOf = overriddenSettings(settings)
  const files = plan.files.map(({ file: { path, oldPath }, skipped, rules }): Preview['files'][number] => {
    const own = parts.get(path) ?? []
    return {
      path,
      outcome: own.length > 0 ? 'review' : 'skipped',
      reason: own.length > 0 ? undefined : (skipped ?? 'in another shard'),
      rules: rules.map(rule => rule.source + (rule.cut ? ' (shortened)' : '')),
      overrides: overridesOf({ path, oldPath }),
      bundles: [...new Set(own.map(part => part.bundle))],
      tokens: sumBy(own, part => part.tokens),
    }
  })
  const { memory, 'token-budget': budget } = settings
  const notes = [...plan.notes]
  if (plan.memorySize !== undefined)
    notes.push(`The memory in ${memory} has ${pluralize(plan.memorySize, 'example')} to draw on.`)
  if (estimatedTokens > budget)
    notes.push(`This may not fit the budget of ${formatNumber(budget)} tokens. Raise \`token-budget\`, or use shards.`)
  const limit = costLimitOf(settings)
  const needsPrice = requests.length > 0 && (limit || (settings.model && !isEmbedded(settings.model)))
  const priceAdvice = needsPrice && prices && (await unknownPriceAdvice(prices, settings))
  if (priceAdvice) notes.push(priceAdvice)
  if (limit && (estimatedCost ?? 0) > limit.dollars) notes.push('This may cost more than `max-cost` allows. Raise it.')
  const { base, head } = plan.change
  return { version: 1, base, head, files, bundles: bundles.length, estimatedTokens, estimatedCost, notes }
}

function estimateLine({ estimatedTokens, estimatedCost }: Preview): string {
  const cost =
    estimatedCost === undefined
      ? ''
      : ` With their replies they cost an estimated ${formatDollars(estimatedCost)}, and look-ups can make that several times more.`
  return `The first requests take up to about ${formatNumber(estimatedTokens)} tokens.${cost}`
}

/** What a review of existing code says before its first request. `reusable` has the files that it need not review. */
export function describeEstimate(preview: Preview, reusable: Set<string>, settings: Settings): string[] {
  const left = preview.files.filter(({ path, outcome }) => outcome === 'review' && !reusable.has(path)).length
  if (left === 0) return []
  // To a shard, the files of the others look reusable too.
  const done = reusable.size > 0 && !settings.shard ? `, and ${formatNumber(reusable.size)} already reviewed` : ''
  const budget = settings['token-budget']
  return [
    `${pluralize(left, 'file')} to review in ${pluralize(preview.bundles, 'bundle')}${done}. ${estimateLine(preview)}`,
    ...(preview.estimatedTokens > budget
      ? [
          `This run stops at ${formatNumber(budget)} tokens, and the next goes on from there. Raise --token-budget and --time-limit to do more at once.`,
        ]
      : []),
  ]
}

export function renderPreview(preview: Preview): string {
  const { files, bundles, notes } = preview
  const width = files.reduce((widest, file) => Math.max(widest, Math.min(file.path.length, 70)), 4)
  const row = (fate: string, path: string, tokens: string, detail: string): string =>
    `${fate.padEnd(9)} ${oneLine(path).padEnd(width)} ${tokens.padStart(7)}  ${oneLine(detail)}`.trimEnd()
  const rows = files.map(file => {
    if (file.outcome === 'skipped') return row('skipped', file.path, '', file.reason ?? '')
    const fate = `bundle ${file.bundles[0]}${file.bundles.length > 1 ? '+' : ''}`
    const overrides = Object.entries(file.overrides ?? {}).map(([key, value]) => `[${key}: ${value}] `)
    return row(fate, file.path, formatNumber(file.tokens), overrides.join('') + file.rules.join(', '))
  })
  const reviewed = files.filter(file => file.outcome === 'review').length
  const total = `${pluralize(reviewed, 'file')} to review in ${pluralize(bundles, 'bundle')}, ${files.length - reviewed} skipped. ${estimateLine(preview)}`
  const table =
    files.length > 0
      ? [row('Fate', 'File', 'Tokens', 'Rules, or reason'), ...rows, '', total]
      : ['Nothing has changed. To plan a review of commits, pass --from and --to.']
  return `${sanitizeLog([...table, ...notes].join('\n'))}\n`
}
