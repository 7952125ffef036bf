import type { Command } from 'commander'
import { z } from 'zod'
import { boundToModel } from '../../config/price.ts'
import { parseSettings, resolveSettings, type SettingName, type Settings, settingsFor } from '../../config/settings.ts'
import { choice, count } from '../../config/values.ts'
import { OPTIONAL_STEPS } from '../../review/efforts.ts'
import { addOutputFlags, addSettingFlags, checkedFlags, repeated } from '../options.ts'

const STEPS = ['review', 'judge', 'audit', 'score'] as const
/**
 * These settings choose one review's commits or output, so they do not apply to a benchmark. `max-cost` would seem to
 * cap the whole benchmark, but cap only each review.
 */
const NOT_FOR_BENCH: SettingName[] = [
  'base',
  'shard',
  'dry-run',
  'fail-on',
  'fail-on-incomplete',
  'sarif-file',
  'report-file',
  'max-cost',
]
const LIMITS: SettingName[] = [
  'request-timeout',
  'time-limit',
  'token-budget',
  'context-window',
  'max-output-tokens',
  'reasoning',
]
const CONNECTION: SettingName[] = ['base-url', 'api-key', 'auth', 'protocol', 'headers', 'extra-body']

const NAME = 'up to 40 letters, digits, dots and dashes'
export const runName = z.string().regex(/^\w[\w.-]{0,39}$/, NAME)
const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z.preprocess(
    values => ((values ?? []) as string[]).flatMap(value => value.split(',')).map(value => value.trim()),
    z.array(item),
  )
const namedPath = z
  .string()
  .regex(/^\w[\w.-]{0,39}=./, `NAME=PATH, with a name of ${NAME}`)
  .transform(value => ({ name: value.slice(0, value.indexOf('=')), location: value.slice(value.indexOf('=') + 1) }))

export const stepsOf = <Step extends string>(all: readonly Step[]): z.ZodType<Step[]> =>
  listOf(choice(all)).transform(steps => (steps.length > 0 ? steps : [...all]))

/** The flags that `bench` and `backtest` share. */
export const runFlagsSchema = z.object({
  out: z.string(),
  name: runName,
  repos: z.string().optional(),
  only: listOf(z.string().min(1, 'an id or a URL, or part of one')),
  without: listOf(choice(OPTIONAL_STEPS)),
  findings: z.array(namedPath).default([]),
  runs: listOf(runName),
  jobs: count(1),
  details: z.boolean().default(false),
  format: z.string(),
  output: z.string().optional(),
})
export type RunFlags = z.output<typeof runFlagsSchema>

const flagsSchema = runFlagsSchema.extend({ steps: stepsOf(STEPS), against: runName.optional() })
export type BenchFlags = z.output<typeof flagsSchema>

export function addRunFlags(command: Command, out: string, steps: readonly string[], name?: string): Command {
  command
    .option('--out <dir>', 'Where results are kept, and resumed from.', out)
    .option('--name <name>', `This run's name in the results.${name ? '' : ' Default: its model and effort.'}`, name)
    .option('--repos <dir>', 'Use the clones in DIR/owner/name or DIR/name. Default: fetch into a cache.')
    .option(
      '--only <text>',
      'Only pull requests with this id (name-number) or URL, or part of it. Repeatable.',
      repeated,
    )
    .option('--steps <list>', `Some of ${steps.join(', ')}. Scoring is always done. Default: all.`, repeated)
    .option('--without <list>', `Review without some of ${OPTIONAL_STEPS.join(', ')}.`, repeated)
    .option('--findings <name=path>', "Add another tool's findings as a run. Repeatable.", repeated)
    .option('--runs <list>', 'Grade and score only these runs. Default: all in --out.', repeated)
    .option('--jobs <count>', 'How many pull requests to work on at once.', '4')
    .option('--details', 'Also list every finding with its label, and what was missed.')
    .option('--judge-model <name>', 'The model that grades the reviews. Default: --model.')
    .option('--judge-base-url <url>', "Its API's address. Default: --base-url, with its key and headers.")
    .option('--judge-api-key <key>', 'Its key. Or set PLUMBLINE_JUDGE_API_KEY.')
    .option('--judge-protocol <name>', 'Its protocol.')
  const names = settingsFor('command').filter(name => !NOT_FOR_BENCH.includes(name))
  return addSettingFlags(addOutputFlags(command, ['text', 'json']), names)
}

export const addBenchFlags = (command: Command): Command =>
  addRunFlags(
    command.option('--against <name>', 'Compare the other runs with this one, pull request by pull request.'),
    'plumbline-bench',
    STEPS,
    'plumbline',
  )

export const benchFlags = (command: Command): BenchFlags => checkedFlags(command, flagsSchema)

/** The judge inherits the reviewer's settings, but the reviewer's key and headers never go to a different address. */
export function judgeSettings(command: Command, given: Partial<Settings>, env: NodeJS.ProcessEnv): Settings {
  const flags = command.opts<Record<string, string | undefined>>()
  const own = parseSettings(
    {
      model: flags.judgeModel,
      'base-url': flags.judgeBaseUrl,
      'api-key': flags.judgeApiKey ?? env.PLUMBLINE_JUDGE_API_KEY,
      protocol: flags.judgeProtocol,
    },
    name => `--judge-${name}`,
  )
  const isElsewhere = own['base-url'] !== undefined && own['base-url'] !== given['base-url']
  const inherited: string[] = ['model', 'exclude', ...LIMITS, ...(isElsewhere ? [] : CONNECTION)]
  const shared = Object.fromEntries(Object.entries(given).filter(([name]) => inherited.includes(name)))
  return resolveSettings({ ...shared, ...own }, { price: boundToModel(given) })
}

/** Maps setting names to the judge's own flags, so that an error about the judge names the right flag. */
export function judgeNames(judge: Settings, reviewer: Settings): Record<string, string> {
  const connection = {
    '`base-url`': '--judge-base-url',
    '`api-key`': '--judge-api-key',
    PLUMBLINE_API_KEY: 'PLUMBLINE_JUDGE_API_KEY',
  }
  return {
    ...(judge.model !== reviewer.model && { '`model`': '--judge-model' }),
    ...(judge['base-url'] !== reviewer['base-url'] && connection),
  }
}
