import { promptsDigest } from '../../agent/prompt.ts'
import { type ChangeSource, type Plan, planReview } from '../../app/plan-review.ts'
import { review } from '../../app/review-change.ts'
import type { Reviewer } from '../../app/session.ts'
import { resolveSettings, type SettingName, type Settings } from '../../config/settings.ts'
import { digest } from '../../domain/fingerprint.ts'
import type { OutsideRules, TextFile } from '../../domain/rule.ts'
import type { Pass } from '../../review/efforts.ts'
import type { Pull } from './dataset.ts'
import { outcomeOfReport } from './outcome.ts'
import { memoize, Recording } from './recording.ts'
import type { StoredRun } from './results.ts'

/** Another value of one of these is another model, whose replies are its own. */
const MODEL_SETTINGS: SettingName[] = ['model', 'models', 'protocol', 'extra-body', 'reasoning', 'max-output-tokens']
/** These decide only whether a review finishes. A server's address changes with every port that it is given. */
const IGNORED_SETTINGS: SettingName[] = [
  'api-key',
  'base-url',
  'headers',
  'concurrency',
  'request-timeout',
  'time-limit',
  'token-budget',
]
const UNLIMITED = { concurrency: Infinity, 'token-budget': Infinity, 'time-limit': Infinity }

/** Plumbline as it is put to the test. */
export interface RunConfig {
  name: string
  /** What the flags gave. A repository's own settings file adds to it. */
  given: Partial<Settings>
  without: Pass[]
  outside: OutsideRules
  /** In place of each repository's own. */
  memory?: TextFile[] | undefined
  reviewer: Reviewer
  /** A digest of the program's own code. */
  code: string
}

/** A pull request in a repository that holds nothing later. */
export interface OpenPull extends Omit<ChangeSource, 'outside'> {
  /** Its URL and date say which past comments it may be shown. */
  pull: Pull
  settingsFile: Partial<Settings>
}

const modelDigest = (given: Partial<Settings>): string =>
  digest(MODEL_SETTINGS.map(name => resolveSettings(given)[name]))

export function setupDigests({ given, without, outside, memory, code }: RunConfig): Record<string, string> {
  const entries = Object.entries(resolveSettings(given)) as [SettingName, unknown][]
  const others = entries.filter(([name]) => !MODEL_SETTINGS.includes(name) && !IGNORED_SETTINGS.includes(name))
  return {
    model: modelDigest(given),
    settings: digest([others, without.toSorted(), memory]),
    rules: digest(outside),
    prompts: promptsDigest(),
    code,
  }
}

/** Reads nothing twice, so that doing the review again waits for the model alone. */
function memoizePlan(plan: Plan): Plan {
  const { head, base, memory } = plan
  return memoize({ ...plan, head: memoize(head), base: memoize(base), memory: memoize(memory) })
}

/** Reviews as the `review` command does. What `earlier` had answered is not asked again. */
export async function reviewPull(
  runConfig: RunConfig,
  { settingsFile, ...opened }: OpenPull,
  earlier: StoredRun | undefined,
): Promise<StoredRun> {
  const { given, without, outside, reviewer } = runConfig
  const [settings, setup] = [resolveSettings(given, settingsFile), setupDigests(runConfig)]
  const source = { ...opened, outside }
  const replay = { url: opened.pull.url, createdAt: opened.pull.createdAt, files: runConfig.memory }
  const plan = memoizePlan(await planReview(source, settings, { without, replay }))
  const syntax = memoize(reviewer.syntax)
  const attempt = async (known: StoredRun['replies']): Promise<StoredRun> => {
    const recording = new Recording(modelDigest(given), known)
    const report = await review(plan, settings, { ...reviewer, syntax, model: recording.wrap(reviewer.model) })
    const outcome = outcomeOfReport(report, settings['min-severity'])
    // The stored replies are what spoils this review, so only new ones can mend it.
    if (outcome.incomplete !== undefined && recording.isRepeat && !reviewer.signal?.aborted) return attempt({})
    const longestChain = await recording.longestChain(model =>
      review(plan, { ...settings, ...UNLIMITED }, { model, syntax }),
    )
    return { ...outcome, longestChain, setup, replies: { ...earlier?.replies, ...recording.replies } }
  }
  return attempt(earlier?.replies)
}
