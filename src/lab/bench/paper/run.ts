import pLimit from 'p-limit'
import { limitedModel } from '../../../app/limited-model.ts'
import type { Settings } from '../../../config/settings.ts'
import { messageOf, UsageError } from '../../../domain/errors.ts'
import type { Memory } from '../../../domain/example.ts'
import { digest } from '../../../domain/fingerprint.ts'
import { type Model, ModelError } from '../../../domain/model.ts'
import type { TextFile } from '../../../domain/rule.ts'
import type { SecretScanner } from '../../../domain/secrets.ts'
import { Bm25 } from '../../../memory/bm25.ts'
import { parseDataset } from '../../../memory/dataset.ts'
import { pluralize } from '../../../report/text.ts'
import {
  CATEGORIES,
  commentatorQuestion,
  criticQuestion,
  deliberate,
  NO_CHOICE,
  shortened,
  Undecided,
} from '../../../review/readers/revagent.ts'
import { ADAPTERS } from '../../train/corpora.ts'
import { labelOf, overlapKeys, type Sample, shuffled, withoutSecrets } from '../../train/samples.ts'
import { Answers } from './answers.ts'

const SHOTS = 3
const PROGRESS_EVERY = 10

/** An example that shares its hunk or its comment with a test row would give the answer away. */
function withoutOverlap(test: Sample[], examples: Sample[]): Sample[] {
  const held = new Set(test.flatMap(overlapKeys))
  return examples.filter(example => !overlapKeys(example).some(key => held.has(key)))
}

/** As in the paper, recalls a category's three nearest examples even if they are poor matches. */
function fewShotMemory(samples: Sample[]): Memory {
  const examples = samples.flatMap(({ code, comment, lens, verdict }) =>
    lens ? [{ code, comment: shortened(comment), lens, verdict }] : [],
  )
  const index = new Bm25(examples, example => example.code)
  return { recall: (code, lens) => index.nearest(code, SHOTS, example => example.lens === lens) }
}

interface PaperRun {
  name: string
  settings: Settings
  model: Model
  /** Empty for a zero-shot run. */
  examples: Sample[]
  /** How many hunks to work on at once. */
  jobs: number
  signal: AbortSignal
  log: (line: string) => void
}

/** Sends each unanswered hunk to the commentators and the critic, exactly as `effort: revagent` does. */
export async function answerHunks(rows: Sample[], answers: Answers, run: PaperRun): Promise<void> {
  const { name, settings, log } = run
  const examples = withoutOverlap(rows, run.examples)
  if (examples.length < run.examples.length)
    log(`Left out ${pluralize(run.examples.length - examples.length, 'example')} with a test row's hunk or comment.`)
  const models = ADAPTERS.map(modelRole => settings.models?.[modelRole] ?? settings.model)
  const setup = digest([
    [models, settings.reasoning, settings['extra-body'], settings['max-output-tokens']],
    [commentatorQuestion('bugfix', '', [], settings.language), criticQuestion('', [])],
    examples.map(({ code, comment, lens, verdict }) => [code, comment, lens, verdict]),
  ])
  const allHunks = rows.map(row => row.code)
  const hunks = answers.unanswered(name, setup, allHunks)

  const unlimited = { ...settings, 'token-budget': Infinity, 'time-limit': Infinity }
  const { model, stopped } = limitedModel(run.model, unlimited, run.signal, log)
  const memory = fewShotMemory(examples)
  let done = 0
  await pLimit(run.jobs).map(hunks, async code => {
    if (stopped.aborted) return
    const { candidates, selected, failure } = await deliberate({ model, memory, language: settings.language }, code)
    if (!failure || failure instanceof Undecided)
      answers.save(name, { setup, code, candidates, chosen: failure ? undefined : (selected?.category ?? NO_CHOICE) })
    else if (!stopped.aborted) log(`A hunk got no answer. ${messageOf(failure)}`)
    if (++done % PROGRESS_EVERY === 0) log(`${name}: ${done} of ${pluralize(hunks.length, 'hunk')}`)
  })
  if (run.signal.aborted) throw new ModelError('stopped', 'The run was cancelled. Run the same command to go on.')
  stopped.throwIfAborted()
}

/** The distinct rows of a dataset that are in one of RevAgent's categories, with secrets masked. */
export async function readSamples(file: TextFile, scan: SecretScanner, log: PaperRun['log']): Promise<Sample[]> {
  const all = parseDataset(file)
  const rows = shuffled(all.filter(labelOf))
  if (rows.length === 0)
    throw new UsageError(`No row of ${file.path} is in one of ${CATEGORIES.join(', ')}. Add a \`category\` column.`)
  if (rows.length < all.length)
    log(
      `Left out ${pluralize(all.length - rows.length, 'row')} of ${file.path}: given twice, or in none of the five categories.`,
    )
  return withoutSecrets(rows, scan)
}
