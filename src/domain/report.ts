import { z } from 'zod'
import { groupBy } from './collections.ts'
import { sumCosts } from './cost.ts'
import { DISMISS_BY, droppedFindingSchema, type Finding, findingSchema, SEVERITIES } from './finding.ts'
import { overrideSchema } from './overrides.ts'
import { overviewSchema } from './overview.ts'
import { runCostSchema } from './spend.ts'

const fileResultSchema = z.object({
  path: z.string(),
  /** A `reused` file has not changed since an earlier run reviewed it. */
  outcome: z.enum(['reviewed', 'reused', 'skipped', 'failed']),
  reason: z.string().optional(),
  /** Hashes the diff without its line numbers, and the rules, model, effort and prompts. */
  key: z.string(),
  /** In a shard's report: the shards that review this file. */
  shards: z.array(z.int()).optional(),
})
export type FileResult = z.infer<typeof fileResultSchema>

/** A tool call that the model made. If its result differs on a later push, `paths` are reviewed again. */
export const lookupSchema = z.object({
  tool: z.string(),
  input: z.unknown(),
  /** A hash of the result. */
  digest: z.string(),
  paths: z.array(z.string()),
})
export type Lookup = z.infer<typeof lookupSchema>

const usageSchema = z.object({
  requests: z.int(),
  /** Includes the cached ones. */
  inputTokens: z.int(),
  cachedTokens: z.int(),
  outputTokens: z.int(),
  /** An estimate in US dollars. Absent if a price is not known, or if there was no request. */
  cost: z.number().min(0).optional(),
})
export type Usage = z.infer<typeof usageSchema>

/** A shard records these settings, because the merge may run without the repository and its settings file. */
const thresholdsSchema = z.object({
  'min-severity': z.enum(SEVERITIES),
  'fail-on': z.enum([...SEVERITIES, 'none']),
  'fail-on-incomplete': z.boolean(),
})

export const reportSchema = z.object({
  version: z.literal(1),
  status: z.enum(['complete', 'partial', 'failed', 'skipped']),
  /** Why the status is not `complete`. */
  reason: z.string().optional(),
  base: z.string(),
  head: z.string(),
  model: z.string(),
  /** A coding agent handed in the findings. Such a report is never cached or published. */
  byAgent: z.boolean().optional(),
  /** What the change does, in the model's words. May be empty. */
  summary: z.string(),
  /** Only on a pull request. */
  overview: overviewSchema.optional(),
  /** `plan` is a hash of how files were split among shards. All shards of one review must agree on it. */
  shard: z
    .object({ index: z.int().min(1), count: z.int().min(1), plan: z.string(), settings: thresholdsSchema.optional() })
    .optional(),
  /** Those of the settings file. They travel with the report, so that whatever shows or gates it applies them. */
  overrides: z.array(overrideSchema).optional(),
  /** Set if it is `others`. Like `overrides`, it travels with the report. */
  dismissBy: z.enum(DISMISS_BY).optional(),
  files: z.array(fileResultSchema),
  findings: z.array(findingSchema),
  dropped: z.array(droppedFindingSchema),
  /** What the reader should know about how the review ran. */
  notes: z.array(z.string()).default([]),
  /** The passes after the first that failed for some findings. Absent if none failed. */
  failedPasses: z.array(z.string()).optional(),
  lookups: z.array(lookupSchema).optional(),
  usage: usageSchema,
  /** For shards of a pull request: what each job cost, so that the total counts it once however often it is merged. */
  runs: z.array(runCostSchema).optional(),
})
export type Report = z.infer<typeof reportSchema>

export const NO_USAGE: Usage = { requests: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0 }

/** Work that made no request has a known cost, whatever the model's price. */
export const costOf = (usage: Usage): number | undefined => (usage.requests === 0 ? 0 : usage.cost)

export const addUsage = (a: Usage, b: Usage): Usage => ({
  requests: a.requests + b.requests,
  inputTokens: a.inputTokens + b.inputTokens,
  cachedTokens: a.cachedTokens + b.cachedTokens,
  outputTokens: a.outputTokens + b.outputTokens,
  cost: a.requests + b.requests > 0 ? sumCosts([a, b].map(costOf)) : undefined,
})

export const isIncomplete = (report: Report): boolean => report.status === 'partial' || report.status === 'failed'

export const pathsWithOutcome = (files: FileResult[], outcome: FileResult['outcome']): Set<string> =>
  new Set(files.flatMap(file => (file.outcome === outcome ? file.path : [])))

export function failedPassesOf(parts: Pick<Report, 'failedPasses'>[]): Report['failedPasses'] {
  const passes = new Set(parts.flatMap(part => part.failedPasses ?? []))
  return passes.size > 0 ? [...passes].sort() : undefined
}

/** A review is complete if no file failed, and failed if it achieved nothing. The most common reason is reported. */
export function statusOf(files: FileResult[], findings: Finding[]): Pick<Report, 'status' | 'reason'> {
  const failed = files.filter(file => file.outcome === 'failed')
  const [commonest] = [...groupBy(failed, file => file.reason ?? '')].sort(([, a], [, b]) => b.length - a.length)
  if (!commonest) return { status: 'complete' }
  const someDone = files.some(file => file.outcome === 'reviewed' || file.outcome === 'reused')
  const someFound = findings.some(finding => finding.state === 'new' && !finding.byCode)
  return { status: someDone || someFound ? 'partial' : 'failed', reason: commonest[0] }
}

/** The report of a run that reviewed nothing. */
export function emptyReport(status: 'skipped' | 'failed', reason: string, head = ''): Report {
  return {
    version: 1,
    status,
    reason,
    base: '',
    head,
    model: '',
    summary: '',
    files: [],
    findings: [],
    dropped: [],
    notes: [],
    usage: NO_USAGE,
  }
}
