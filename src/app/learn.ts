import type { Settings } from '../config/settings.ts'
import { UsageError } from '../domain/errors.ts'
import { ForgeError } from '../domain/forge.ts'
import type { Model } from '../domain/model.ts'
import type { TextFile } from '../domain/rule.ts'
import { classifyEntries } from '../memory/learn/classify.ts'
import type { PrivacyFilter } from '../memory/learn/filters.ts'
import { learnFromDataset } from '../memory/learn/from-dataset.ts'
import { type GitHubSource, learnFromGitHub } from '../memory/learn/from-github.ts'
import type { MemoryStore } from '../memory/learn/store.ts'
import { type MemoryEntry, UNSORTED } from '../memory/memory-file.ts'
import { costSuffix } from '../report/status.ts'
import { pluralize, formatNumber } from '../report/text.ts'
import { limitedModel } from './limited-model.ts'

export interface LearnOptions extends PrivacyFilter {
  memory: MemoryStore
  datasets: TextFile[]
  github: GitHubSource | undefined
  /** Only needed if some rows have no lens yet. */
  model: Model | undefined
  signal: AbortSignal
  log: (line: string) => void
}

interface LearnResult {
  summary: string
  /** The reasons why `learn` must be run again. The work done so far has been saved. */
  problems: string[]
}

/** Adds new comments and returns any problems. An outage does not throw, so what was read is still classified. */
async function collect(options: LearnOptions): Promise<string[]> {
  const { memory, datasets, github, log } = options
  for (const file of datasets) await learnFromDataset(memory, file, options, log)
  const problems: string[] = []
  const onTried = (number: number, failure?: ForgeError): void => {
    if (failure) problems.push(`Pull request ${number} was passed over. ${failure.message}`)
    else log(`Read ${github?.name}/pull/${number}`)
  }
  try {
    if (github) await learnFromGitHub(memory, github, options, onTried)
    return problems
  } catch (error) {
    if (error instanceof ForgeError && error.kind === 'unavailable') return [...problems, error.message]
    throw error
  } finally {
    memory.save()
  }
}

async function classify(
  options: LearnOptions,
  rows: MemoryEntry[],
  settings: Settings,
): Promise<{ tokens: number; cost?: number | undefined; why?: string }> {
  const { memory, model, scan, signal, log } = options
  if (rows.length === 0 || signal.aborted) return { tokens: 0 }
  if (!model)
    throw new UsageError(
      `${pluralize(rows.length, 'comment')} saved, but sorting into lenses needs a model. Pass --model and run again.`,
    )
  const limited = limitedModel(model, { ...settings, 'time-limit': Infinity, 'max-cost': undefined }, signal, log)
  let done = 0
  const failure = await classifyEntries(memory, rows, {
    ...limited,
    scan,
    concurrency: settings.concurrency,
    onClassified: count => log(`Sorted ${formatNumber((done += count))} of ${pluralize(rows.length, 'comment')}`),
  })
  const ranOut = failure?.kind === 'stopped' && !signal.aborted
  const { inputTokens, outputTokens, cost } = limited.usage()
  return {
    tokens: inputTokens + outputTokens,
    cost,
    why: ranOut ? `The budget of ${formatNumber(settings['token-budget'])} tokens ran out.` : failure?.message,
  }
}

/** Adds new review comments to the memory, then has the model give a lens to each row that lacks one. */
export async function learn(options: LearnOptions, settings: Settings): Promise<LearnResult> {
  const { memory, isWithheld } = options
  const unsorted = (): MemoryEntry[] =>
    memory.entries.filter(({ lens, path }) => lens === UNSORTED && !(path && isWithheld(path)))
  const sorted = (): MemoryEntry[] => memory.entries.filter(({ lens }) => lens !== UNSORTED)
  const known = new Set(sorted())

  const problems = await collect(options)
  const collected = memory.entries.length
  const { tokens, cost, why = '' } = await classify(options, unsorted(), settings)
  const dropped = collected - memory.entries.length
  if (dropped > 0) options.log(`Left out ${pluralize(dropped, 'comment')} that the model put in no lens.`)
  const left = unsorted().length
  if (left > 0) problems.push(`${why} Run this again to sort the other ${pluralize(left, 'comment')}.`.trim())

  const added = sorted().filter(entry => !known.has(entry))
  const verdicts = [
    'raised',
    'fixed',
    'dismissed',
    ...(added.some(({ verdict }) => verdict === 'taught') ? ['taught'] : []),
  ].map(name => `${formatNumber(added.filter(({ verdict }) => verdict === name).length)} ${name}`)
  return {
    summary: `Learnt ${pluralize(added.length, 'example')} (${verdicts.join(', ')}) for ${pluralize(tokens, 'token')}${costSuffix(cost)}. ${settings.memory} holds ${formatNumber(known.size + added.length)}.`,
    problems,
  }
}
