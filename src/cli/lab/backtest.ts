import path from 'node:path'
import type { Command } from 'commander'
import { z } from 'zod'
import { readTextFile, writeOutput } from '../../adapters/files.ts'
import { FolderStore } from '../../adapters/folder-store.ts'
import type { Settings } from '../../config/settings.ts'
import { count } from '../../config/values.ts'
import { UsageError } from '../../domain/errors.ts'
import { digest } from '../../domain/fingerprint.ts'
import { backtest, estimateSpend } from '../../lab/backtest/backtest.ts'
import { type Case, isConfirmed, readCases, withMaskedSubject } from '../../lab/backtest/cases.ts'
import { CASES_FILE, Confirmations } from '../../lab/backtest/confirm.ts'
import { renderBacktest, renderEstimate, renderList } from '../../lab/backtest/render.ts'
import { scoreBacktest } from '../../lab/backtest/scores.ts'
import { selectRuns } from '../../lab/bench/bench.ts'
import { selectPulls } from '../../lab/bench/dataset.ts'
import { Results } from '../../lab/bench/results.ts'
import { EXIT } from '../../report/merge-gate.ts'
import { secretScanner } from '../../secrets/scanner/scanner.ts'
import { pricesFor } from '../../shell/prices.ts'
import { asJson, ownSecrets } from '../../shell/wiring.ts'
import { checkedFlags, givenSettings, log, print } from '../options.ts'
import { withTodaysExclusions } from './backtest-exclusions.ts'
import { createLinkOpener, holdsAll, searchCases, webUrlOf, withRepositoryAtHead } from './backtest-sources.ts'
import { addRunFlags, judgeSettings, runFlagsSchema, runName, stepsOf } from './bench-flags.ts'
import { createPullOpener } from './bench-sources.ts'
import { showProgress } from './progress.ts'
import { wireRuns } from './runs.ts'

const STEPS = ['confirm', 'review', 'judge', 'score'] as const
const DEFAULT_MAX = 30
const MAX_MODEL_IN_NAME = 30

const flagsSchema = runFlagsSchema.extend({
  name: runName.optional(),
  steps: stepsOf(STEPS),
  repo: z.string().optional(),
  url: z
    .string()
    .refine(webUrlOf, 'an address like https://github.com/owner/name')
    .transform(url => webUrlOf(url))
    .optional(),
  since: z.iso.date('a date like 2025-03-14').optional(),
  max: count(1).optional(),
  list: z.boolean().default(false),
  estimate: z.boolean().default(false),
})
type Flags = z.output<typeof flagsSchema>

/** A run with another model or effort gets another name, so that it replaces no earlier run. */
function defaultName({ model = 'plumbline', effort }: Partial<Settings>): string {
  const plain = model.replace(/^\W+/, '').replace(/[^\w.-]+/g, '-')
  const fitted =
    plain && plain.length <= MAX_MODEL_IN_NAME ? plain : plain.slice(0, MAX_MODEL_IN_NAME - 6) + digest(model, 6)
  return effort ? `${fitted}-${effort}` : fitted
}

function savedCases(dataset: string, { since, max }: Flags): Case[] {
  const cases = readCases(readTextFile(dataset)).filter(({ entry }) => !since || (entry.date ?? since) >= since)
  if (cases.length === 0) throw new UsageError(`${dataset} has no change since ${since}. Give an earlier --since.`)
  return cases.slice(0, max)
}

async function readSources(
  dataset: string | undefined,
  flags: Flags,
  command: Command,
  env: NodeJS.ProcessEnv,
): Promise<{ cases: Case[]; own?: string }> {
  if (flags.repos !== undefined && (!dataset || flags.repo !== undefined))
    throw new UsageError('--repos is for a dataset of several repositories. For one repository, pass --repo alone.')
  const given = givenSettings(command, env)
  const scan = secretScanner([given, judgeSettings(command, given, env)].flatMap(each => ownSecrets(each, env)))
  const saved =
    dataset === undefined
      ? undefined
      : await Promise.all(savedCases(dataset, flags).map(one => withMaskedSubject(one, scan)))
  const folder = flags.repo ?? '.'
  if (saved && flags.repo === undefined && (flags.repos !== undefined || !(await holdsAll(folder, saved, env))))
    return { cases: saved }
  const search = { ...flags, max: flags.max ?? DEFAULT_MAX }
  return withRepositoryAtHead(folder, env, async (repository, head) => ({
    cases: saved ?? (await searchCases(repository, head, search, given, scan)),
    own: repository.root,
  }))
}

async function runBacktest(dataset: string | undefined, command: Command, env: NodeJS.ProcessEnv): Promise<void> {
  const checked = checkedFlags(command, flagsSchema)
  const flags = { ...checked, name: checked.name ?? defaultName(givenSettings(command, env)) }
  const isJson = flags.format === 'json'
  const sources = await readSources(dataset, flags, command, env)
  const cases = selectPulls(sources.cases, flags.only)
  if (flags.list) return print(flags, isJson ? asJson(cases.map(({ entry }) => entry)) : renderList(cases))

  const store = new FolderStore(flags.out)
  const [results, confirmations] = [new Results(store), new Confirmations(store)]
  const hasStep = (step: Flags['steps'][number]): boolean => flags.steps.includes(step)
  const onlyConfirms = hasStep('confirm') && !hasStep('review') && flags.findings.length === 0
  const runs = onlyConfirms && results.runNames().length === 0 ? [] : selectRuns(flags, results)
  const wiring = await wireRuns(command, env, flags, results, cases)
  const opener = createPullOpener(flags.repos, wiring.scan, env, sources.own)
  const open = await withTodaysExclusions(opener, sources.cases, flags, env)
  const shared = { results, confirmations, runs, open, jobs: flags.jobs, signal: wiring.signal }
  const steps = {
    confirm: hasStep('confirm') && !cases.every(isConfirmed),
    review: wiring.setup,
    judge: hasStep('judge'),
    judgeModel: wiring.judgeModel,
  }
  const unconfirmed = steps.confirm ? 0 : cases.filter(one => !isConfirmed(one) && !confirmations.of(one)).length
  const prices = { review: pricesFor, judge: pricesFor(judgeSettings(command, givenSettings(command, env), env)) }
  if (flags.estimate) {
    const estimate = await estimateSpend(shared, steps, cases, prices)
    return print(flags, isJson ? asJson(estimate) : `${renderEstimate(estimate, unconfirmed)}\n`)
  }

  const grader = steps.confirm || steps.judge ? wiring.connectGrader() : undefined
  const runConfig = wiring.connectRun()
  if (flags.output) writeOutput(flags.output)
  wiring.importRuns()
  let isDone = true
  if (grader || runConfig) {
    store.checkWritable()
    log(renderEstimate(await estimateSpend(shared, steps, cases, prices), unconfirmed))
    const progress = showProgress(cases.length, process.stderr)
    const models = { confirmer: steps.confirm ? grader : undefined, runConfig, judge: steps.judge ? grader : undefined }
    const work = {
      ...shared,
      ...models,
      openLink: createLinkOpener(open),
      log: progress.log,
      onCaseDone: progress.advance,
    }
    isDone = await backtest(work, cases).finally(progress.stop)
    if (steps.confirm && confirmations.writeDataset())
      log(`The confirmed bugs are in ${path.join(flags.out, CASES_FILE)}.`)
    wiring.throwIfHalted()
    if (wiring.signal.aborted) log('The run was stopped. Repeat the command to resume it.')
  }

  const scores = scoreBacktest(results, confirmations, cases, runs)
  print(flags, isJson ? asJson(scores) : renderBacktest(scores, flags.details))
  if (flags.output || isJson) scores.gaps.forEach(log)
  // Gaps are expected only when the caller asked for an early step alone.
  const wantsScores = hasStep('score') || hasStep('judge')
  process.exitCode = isDone && !(wantsScores && scores.gaps.length > 0) ? EXIT.done : EXIT.incomplete
}

export function addBacktestCommand(program: Command, env: NodeJS.ProcessEnv): void {
  const command = program
    .command('backtest')
    .description("Find the bugs in a repository's history that got past review, and see which a review would catch.")
    .argument('[dataset]', 'Saved cases to use in place of searching the history.')
    .option('--repo <dir>', 'The repository. Default: the current folder.')
    .option('--url <url>', "The repository's web address. Default: that of its remote.")
    .option('--since <date>', 'Only changes that landed on or after this day, such as 2025-03-14.')
    .option('--max <count>', `How many changes to take. Default: ${DEFAULT_MAX}, or all of a dataset.`)
    .option('--list', 'Only list the fixes and the changes that they point to. It needs no model.')
    .option('--estimate', 'Only estimate the spend. It needs no model.')
  addRunFlags(command, 'plumbline-backtest', STEPS).action((dataset: string | undefined) =>
    runBacktest(dataset, command, env),
  )
}
