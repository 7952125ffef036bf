import { localWork } from '../adapters/git/local-work.ts'
import type { Plan, PlannedBundle } from '../app/plan-review.ts'
import { estimateLine, type Preview, previewOf } from '../app/preview.ts'
import type { Progress } from '../app/review-bundles.ts'
import { reviewWithCache } from '../app/review-with-cache.ts'
import type { ReviewServices } from '../app/session.ts'
import { VERSION } from '../assets.ts'
import type { Settings } from '../config/settings.ts'
import { MEMORY_OFF } from '../domain/example.ts'
import { isIncomplete, type Report } from '../domain/report.ts'
import { readMemoryAt } from '../memory/review-memory.ts'
import { formatNumber, pluralize } from '../report/text.ts'
import { saveLastReview, storeFor } from './last-review.ts'
import type { LocalChangeSource } from './local-change.ts'
import { log } from './options.ts'

/** The settings that cannot change an answer. Every other one, including any added later, starts a fresh review. */
const NOT_IN_CACHE_KEY: string[] = [
  'api-key',
  'auth',
  'base',
  'concurrency',
  'dry-run',
  'fail-on',
  'fail-on-incomplete',
  'max-cost',
  'price',
  'report-file',
  'request-timeout',
  'sarif-file',
  'time-limit',
  'token-budget',
]

/** These tokens may be renewed every hour. Any other header may choose the model, as at a gateway. */
const CREDENTIAL_HEADER = /^((proxy-)?authorization|(x-)?api-key)$/i

export interface LocalReviewOptions extends ReviewServices {
  /** False asks the model afresh. The result is still stored. */
  cache?: boolean | undefined
  onProgress?: ((progress: Progress) => void) | undefined
}

/** All that decides the model's answers, besides the code and its rules. Only a hash of it is stored. */
async function reviewerOf({ repository, revisions }: LocalChangeSource, settings: Settings): Promise<unknown> {
  const headers = Object.entries(settings.headers ?? {}).filter(([name]) => !CREDENTIAL_HEADER.test(name))
  const { memory } = settings
  return [
    VERSION,
    Object.entries({ ...settings, headers }).filter(([name]) => !NOT_IN_CACHE_KEY.includes(name)),
    memory !== MEMORY_OFF && (await readMemoryAt(repository.snapshot(revisions.trusted), memory)),
  ]
}

function describeEstimate(preview: Preview, reusable: Set<string>, settings: Settings): string[] {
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

/** Reviews what has changed since the last local review, and stores the result. It prints nothing on stdout. */
export async function reviewLocally(
  source: LocalChangeSource,
  plan: Plan,
  settings: Settings,
  env: NodeJS.ProcessEnv,
  { cache = true, ...options }: LocalReviewOptions,
): Promise<Report> {
  const [work, reviewer] = await Promise.all([
    localWork(source.repository, source.selection, source.revisions.head),
    reviewerOf(source, settings),
  ])
  const { existingPaths } = source
  const store = storeFor(env)
  const onPlanned = async (bundles: PlannedBundle[], reusable: Set<string>): Promise<void> => {
    const preview = await previewOf(plan, settings, options.model.prices, bundles)
    for (const line of describeEstimate(preview, reusable, settings)) log(line)
  }
  const report = await reviewWithCache(
    source,
    plan,
    settings,
    { store, work: { ...work, existingPaths }, reviewer, reuses: cache },
    { ...options, onPlanned: existingPaths && onPlanned },
  )
  saveLastReview(source.root, store, report)
  const hasStopped = isIncomplete(report) && report.usage.outputTokens > 0
  if (existingPaths && !store.failure && hasStopped)
    report.notes.push(`To go on from here, run the same command again${cache ? '' : ' without --no-cache'}.`)
  return report
}
