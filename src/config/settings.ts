import { z } from 'zod'
import { UsageError } from '../domain/errors.ts'
import { MEMORY_PATH } from '../domain/example.ts'
import { DISMISS_BY, SEVERITIES } from '../domain/finding.ts'
import { isEmbedded, MODEL_ROLES, PROTOCOLS, REASONING } from '../domain/model.ts'
import { overrideSchema } from '../domain/overrides.ts'
import { dollars, price, boundToModel } from './price.ts'
import {
  choice,
  count,
  flag,
  globs,
  headers,
  jsonObject,
  list,
  memorySetting,
  namesFor,
  problemOf,
  shard,
  text,
} from './values.ts'

const EFFORTS = ['fast', 'standard', 'deep', 'paper', 'revagent'] as const
export type Effort = (typeof EFFORTS)[number]

/**
 * Where a setting may be given. An endpoint or a key never comes from a file in the repository. `pull-request` means a
 * flag that only `review` has, for a pull or merge request.
 */
type SettingSource = 'action' | 'command' | 'pull-request' | 'file'
const ANYWHERE: SettingSource[] = ['action', 'command', 'file']
const CALLER: SettingSource[] = ['action', 'command']

const setting = <Schema extends z.ZodType>(
  places: SettingSource[],
  schema: Schema,
  description: string,
): { places: SettingSource[]; schema: Schema; description: string } => ({ places, schema, description })

/** The one source of inputs, flags and settings-file keys, with their types and defaults. */
export const SETTINGS = {
  model: setting(ANYWHERE, text.optional(), "The model's name, as its provider spells it. Needed for a review."),
  models: setting(
    ANYWHERE,
    namesFor(MODEL_ROLES).optional(),
    'For `deep` and `revagent`, other models of the same provider for a lens or the `critic`: `bugfix=NAME`. Separate entries with commas or line breaks.',
  ),
  'api-key': setting(CALLER, text.optional(), "The provider's key. A local server may need none."),
  auth: setting(
    CALLER,
    choice(['aws']).optional(),
    '`aws` signs requests to Amazon Bedrock with the AWS variables of the environment, in place of `api-key`. By default those variables are ignored.',
  ),
  'base-url': setting(
    CALLER,
    text.optional(),
    "The API's address. Not needed for OpenAI's and Anthropic's own models.",
  ),
  protocol: setting(
    CALLER,
    choice(PROTOCOLS).optional(),
    '`chat`, `responses` or `anthropic`. By default, the one that suits the address.',
  ),
  headers: setting(CALLER, headers.optional(), 'More HTTP headers for the provider, one `Name: value` a line.'),
  'extra-body': setting(CALLER, jsonObject.optional(), 'A JSON object merged into every request to the provider.'),
  effort: setting(
    ANYWHERE,
    choice(EFFORTS).default('standard'),
    '`fast` (no tools), `standard` or `deep` (a panel and a critic). `paper` and `revagent` run the published methods of OpenCodeReview and RevAgent.',
  ),
  reasoning: setting(
    ANYWHERE,
    choice(REASONING).default('auto'),
    'How hard a model that can reason is asked to: `none`, `low`, `medium`, `high`, or `auto`, which turns reasoning on at its usual level.',
  ),
  rules: setting(
    CALLER,
    text.optional(),
    'Rules for this run: their text, or paths of rule files or folders, one a line.',
  ),
  'global-rules': setting(
    CALLER,
    text.optional(),
    'Rules shared between repositories: a folder, or for the Action, `--pr` and GitLab pipelines also `owner/repo/path@ref`.',
  ),
  'instruction-files': setting(
    ANYWHERE,
    flag.default(true),
    "Follow `AGENTS.md`, `CLAUDE.md`, `REVIEW.md` and Copilot's and Cursor's rule files.",
  ),
  memory: setting(
    ANYWHERE,
    memorySetting.default(MEMORY_PATH),
    'The file of past review comments that `plumbline learn` writes and reviews take examples from, or `off`.',
  ),
  'linter-results': setting(
    ANYWHERE,
    list.default([]),
    'SARIF files, folders or globs from your linters. The reviewer checks their results on changed lines, and reports those that are real bugs.',
  ),
  include: setting(ANYWHERE, globs.default([]), 'Review only files that match these globs.'),
  exclude: setting(ANYWHERE, globs.default([]), "Skip files that match these globs. Adds to the settings file's."),
  language: setting(ANYWHERE, text.default('English'), 'The language that findings are written in.'),
  'min-severity': setting(
    ANYWHERE,
    choice(SEVERITIES).default('medium'),
    'The lowest severity shown inline: `critical`, `high`, `medium` or `low`. The rest fold into the summary.',
  ),
  'fail-on': setting(
    ANYWHERE,
    choice([...SEVERITIES, 'none']).default('none'),
    'Fail when a finding of this severity or above is open, or `none`.',
  ),
  'dismiss-by': setting(
    ['action', 'pull-request', 'file'],
    choice(DISMISS_BY).default('writers'),
    "Who can take a finding out of `fail-on`: `writers`, anyone with write access, or `others`, which leaves out the pull request's author.",
  ),
  overrides: setting(['file'], z.array(overrideSchema).optional(), '`effort`, `min-severity` and `fail-on` by path.'),
  'fail-on-incomplete': setting(ANYWHERE, flag.default(true), 'Fail when some files could not be reviewed.'),
  'token-budget': setting(
    ANYWHERE,
    count(1000).default(1_000_000),
    'The most input and output tokens that one run may use.',
  ),
  'max-cost': setting(
    ANYWHERE,
    dollars.optional(),
    'The most US dollars, by estimate, for all runs on a pull request together. Elsewhere, for one review.',
  ),
  price: setting(
    ANYWHERE,
    price.optional(),
    "The model's price in dollars for a million tokens, in place of its list price: `input=3, output=15, cache-read=0.3, cache-write=3.75`.",
  ),
  'time-limit': setting(
    ANYWHERE,
    count(0.01, false).default(15),
    'Minutes after which the review stops and reports what it has.',
  ),
  'context-window': setting(ANYWHERE, count(4000).default(128_000), "The model's context window, in tokens."),
  'max-output-tokens': setting(
    ANYWHERE,
    count(16).optional(),
    'The most tokens in one reply, reasoning included. By default 48,000, or 3/8 of a smaller `context-window`, and twice that once a reply is cut off.',
  ),
  concurrency: setting(ANYWHERE, count(1).default(8), 'The most requests to the model at once.'),
  'request-timeout': setting(
    ANYWHERE,
    count(0.1, false).default(600),
    'Seconds that the model may go without writing anything before the request is tried again.',
  ),
  'sarif-file': setting(
    CALLER,
    text.optional(),
    "Where to write the SARIF file. The Action always writes one, by default in the runner's temporary folder.",
  ),
  'report-file': setting(
    CALLER,
    text.optional(),
    "Where to write the JSON report. The Action always writes one, by default in the runner's temporary folder.",
  ),
  shard: setting(
    CALLER,
    shard.optional(),
    'Review part I of N, as `I/N`, and write a report to be merged. Posts nothing.',
  ),
  reports: setting(
    ['action', 'pull-request'],
    list.optional(),
    "Shards' report files, folders or globs to merge and publish, in place of reviewing.",
  ),
  base: setting(
    CALLER,
    text.optional(),
    'What a branch is compared with outside a pull request. In the Action, the default branch by default.',
  ),
  pr: setting(
    ['action', 'pull-request'],
    count(1).optional(),
    'The number of the pull request to review, when the event or pipeline names none.',
  ),
  'github-token': setting(['action'], text.optional(), 'The token that fetches the change and posts the review.'),
  'upload-sarif': setting(
    ['action'],
    flag.default(false),
    'Upload the SARIF file to code scanning. Needs `security-events: write`.',
  ),
  'dry-run': setting(
    CALLER,
    flag.default(false),
    'Review and write the files, but post nothing. The command posts only with `--post`.',
  ),
  name: setting(
    ['action', 'pull-request'],
    text.regex(/^[\w.-]{1,40}$/, 'up to 40 letters, digits, dots and dashes').optional(),
    "Keeps this step's comments and state apart from another Plumbline step's on the same pull request.",
  ),
  incremental: setting(
    ['action', 'pull-request', 'file'],
    flag.default(true),
    'On later pushes, review only the files that the push can affect.',
  ),
  'skip-drafts': setting(
    ['action', 'pull-request', 'file'],
    flag.default(true),
    'Wait until a draft is marked ready. In a GitLab pipeline this is off unless you set it.',
  ),
  'skip-authors': setting(['action', 'pull-request', 'file'], list.default([]), 'Skip pull requests by these logins.'),
  'skip-labels': setting(
    ['action', 'pull-request', 'file'],
    list.default([]),
    'Skip pull requests with any of these labels.',
  ),
}

export type SettingName = keyof typeof SETTINGS
export type Settings = { [Name in SettingName]: z.output<(typeof SETTINGS)[Name]['schema']> }

const NAMES = Object.keys(SETTINGS) as SettingName[]

export const settingsFor = (place: SettingSource): SettingName[] =>
  NAMES.filter(name => SETTINGS[name].places.includes(place))

export const defaultOf = (name: SettingName): unknown => SETTINGS[name].schema.parse(undefined)

/** Validates the given values without adding defaults. `label` spells a name as the user wrote it, for errors. */
export function parseSettings(values: Record<string, unknown>, label: (name: string) => string): Partial<Settings> {
  const given = NAMES.filter(name => (values[name] ?? '') !== '').map(name => {
    const result = SETTINGS[name].schema.safeParse(values[name])
    if (result.success) return [name, result.data]
    const mayHoldSecret = name === 'headers' || name === 'extra-body'
    throw new UsageError(problemOf(label(name), mayHoldSecret ? undefined : values[name], result.error))
  })
  return Object.fromEntries(given) as Partial<Settings>
}

const EMBEDDED_DEFAULTS = { effort: 'fast', 'context-window': 8192, concurrency: 1, 'time-limit': 120 } as const

/** The defaults that change for the embedded model. The file's values win only if the file also chose that model. */
function embeddedSettings(given: Partial<Settings>, file: Partial<Settings>): Partial<Settings> {
  const fromFile = [given.model ? undefined : file.model, ...Object.values(given.models ? {} : (file.models ?? {}))]
  const chosen = fromFile.find(name => isEmbedded(name) && name?.includes(':'))
  // Otherwise, reviewing a stranger's repository would download and open a model file of their choice.
  if (chosen) {
    throw new UsageError(
      `The settings file names ${chosen}, but may only say \`local\`. Give that name with --model or PLUMBLINE_MODEL.`,
    )
  }
  if (!isEmbedded(given.model ?? file.model)) return {}
  const overrides = file.overrides?.map(override => ({ ...override, effort: undefined }))
  if (!isEmbedded(file.model)) return { ...EMBEDDED_DEFAULTS, models: undefined, 'max-cost': undefined, overrides }
  return Object.fromEntries(Object.entries(EMBEDDED_DEFAULTS).filter(([name]) => !(name in file)))
}

/** An input or flag wins over the settings file, which wins over the default. */
export function resolveSettings(given: Partial<Settings>, file: Partial<Settings> = {}): Settings {
  const defaults = Object.fromEntries(NAMES.map(name => [name, defaultOf(name)])) as Settings
  const exclude = [...(file.exclude ?? []), ...(given.exclude ?? [])]
  return { ...defaults, ...file, price: boundToModel(file), ...embeddedSettings(given, file), ...given, exclude }
}
