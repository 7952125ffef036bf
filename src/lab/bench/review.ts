import { promptsDigest } from '../../agent/prompt.ts'
import { type ChangeSource, type Plan, planReview } from '../../app/plan-review.ts'
import { reviewChange } from '../../app/review-change.ts'
import type { ReviewServices } from '../../app/session.ts'
import { resolveSettings, type SettingName, type Settings } from '../../config/settings.ts'
import { digest } from '../../domain/fingerprint.ts'
import type { ExternalRules, TextFile } from '../../domain/rule.ts'
import type { Pull } from './dataset.ts'
import { outcomeOfReport } from './outcome.ts'
import { memoize, Recording } from './recording.ts'
import type { StoredRun } from './results.ts'

/** Changing one of these settings changes the model, so recorded replies cannot be reused. */
const MODEL_SETTINGS: SettingName[] = ['model', 'models', 'protocol', 'extra-body', 'reasoning', 'max-output-tokens']
/** Changing these settings does not invalidate a finished review. */
const IGNORED_SETTINGS: SettingName[] = [
  'api-key',
  'auth',
  'base-url',
  'headers',
  'concurrency',
  'request-timeout',
  'time-limit',
  'token-budget',
  'max-cost',
  'overrides',
]
const UNLIMITED = { concurrency: Infinity, 'token-budget': Infinity, 'max-cost': undefined, 'time-limit': Infinity }

/** The configuration of Plumbline that a run measures. */
export interface RunSetup {
  name: string
  /** The settings from flags. Each repository's settings file is merged with them. */
  given: Partial<Settings>
  without: string[]
  externalRules: ExternalRules
  /** Memory files to use instead of each repository's own. */
  memory?: TextFile[] | undefined
  /** A digest of the program's own code. */
  code: string
}

export interface RunConfig extends RunSetup {
  services: ReviewServices
}

/** A pull request, opened in a repository that holds no later commits. */
export interface OpenPull extends Omit<ChangeSource, 'externalRules'> {
  /** The URL and date decide which entries of the memory the review may see. */
  pull: Pull
  settingsFile: Partial<Settings>
}

const modelDigest = (given: Partial<Settings>): string =>
  digest(MODEL_SETTINGS.map(name => resolveSettings(given)[name]))

export function setupDigests({ given, without, externalRules, memory, code }: RunSetup): Record<string, string> {
  const entries = Object.entries(resolveSettings(given)) as [SettingName, unknown][]
  const others = entries.filter(([name]) => !MODEL_SETTINGS.includes(name) && !IGNORED_SETTINGS.includes(name))
  return {
    model: modelDigest(given),
    settings: digest([others, without.toSorted(), memory]),
    rules: digest(externalRules),
    prompts: promptsDigest(),
    code,
  }
}

/** Caches every read of the plan, so that the replay in `longestChain` waits only for the model. */
function memoizePlan(plan: Plan): Plan {
  const { head, base, memory } = plan
  return memoize({ ...plan, head: memoize(head), base: memoize(base), memory: memoize(memory) })
}

/** Reviews as the `review` command does, reusing the model replies stored in `earlier`. */
export async function reviewPull(
  runConfig: RunConfig,
  { settingsFile, ...opened }: OpenPull,
  earlier: StoredRun | undefined,
): Promise<StoredRun> {
  const { given, without, externalRules, services } = runConfig
  const [settings, setup] = [resolveSettings(given, settingsFile), setupDigests(runConfig)]
  const source = { ...opened, externalRules }
  const replay = { url: opened.pull.url, createdAt: opened.pull.createdAt, files: runConfig.memory }
  const plan = memoizePlan(await planReview(source, settings, { without, replay }))
  const syntax = memoize(services.syntax)
  const attempt = async (known: StoredRun['replies']): Promise<StoredRun> => {
    const recording = new Recording(modelDigest(given), known)
    const started = performance.now()
    const report = await reviewChange(plan, settings, { ...services, syntax, model: recording.wrap(services.model) })
    const elapsed = Math.round(performance.now() - started) / 1000
    // Stored replies come at once, so the time of a review that is partly replayed is unknown.
    const seconds = recording.isRepeat ? earlier?.seconds : recording.hasReused ? undefined : elapsed
    const outcome = outcomeOfReport(report, settings['min-severity'])
    // The stored replies made this review incomplete, so ask the model afresh.
    if (outcome.incomplete !== undefined && recording.isRepeat && !services.signal?.aborted) return attempt({})
    const longestChain = await recording.longestChain(model =>
      reviewChange(plan, { ...settings, ...UNLIMITED }, { model, syntax }),
    )
    const replies = { ...earlier?.replies, ...recording.replies }
    return { ...outcome, longestChain, seconds, setup, model: settings.model, effort: settings.effort, replies }
  }
  return attempt(earlier?.replies)
}
