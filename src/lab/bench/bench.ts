import pLimit from 'p-limit'
import type { ReviewServices } from '../../app/session.ts'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { ModelError } from '../../domain/model.ts'
import { pluralize } from '../../report/text.ts'
import { auditPull } from './audit.ts'
import type { Pull } from './dataset.ts'
import { type Grader, judgePull } from './judge.ts'
import type { Results, StoredRun } from './results.ts'
import { type OpenPull, reviewPull, type RunConfig, type RunSetup, setupDigests } from './review.ts'

/** The work to do. A step is skipped when its `runConfig`, `judge` or `auditor` is undefined. */
export interface Benchmark {
  results: Results
  /** The runs whose findings are judged and audited. */
  runs: string[]
  runConfig: RunConfig | undefined
  judge: Grader | undefined
  auditor: Grader | undefined
  /** How many pull requests are worked on at once. */
  jobs: number
  signal: AbortSignal
  open(pull: Pull): Promise<OpenPull & { close(): void }>
  log: (line: string) => void
}

function changedParts(earlier: StoredRun | undefined, run: RunSetup): string[] {
  const setup = setupDigests(run)
  return Object.keys(setup).filter(part => earlier?.setup?.[part] !== setup[part])
}

/** Whether a complete review with this setup is stored. */
export function isReviewed(results: Results, run: RunSetup, pull: Pull): boolean {
  const earlier = results.run(run.name, pull)
  return earlier !== undefined && earlier.incomplete === undefined && changedParts(earlier, run).length === 0
}

export async function reviewStep(
  { results, log }: Pick<Benchmark, 'results' | 'log'>,
  runConfig: RunConfig,
  pull: Pull,
  open: () => Promise<OpenPull>,
): Promise<void> {
  if (isReviewed(results, runConfig, pull)) return
  const earlier = results.run(runConfig.name, pull)
  if (earlier) {
    const changed = changedParts(earlier, runConfig)
    const why = changed.length > 0 ? `its ${changed.join(', ')} changed` : 'it was incomplete'
    log(`${pull.id}: reviewing again, as ${why}`)
  }
  const run = await reviewPull(runConfig, await open(), earlier)
  results.saveRun(runConfig.name, pull, run)
  if (run.incomplete !== undefined) throw new Error(run.incomplete)
  log(`${pull.id}: ${pluralize(run.findings.length, 'finding')} in ${pluralize(run.requests ?? 0, 'request')}`)
}

/** Runs one step and logs its failure, so that the other steps and pull requests go on. */
export async function stepSucceeds(
  { signal, log }: Pick<Benchmark, 'signal' | 'log'>,
  pull: Pull,
  step: string,
  run: () => Promise<void> | undefined,
): Promise<boolean> {
  if (signal.aborted) return false
  try {
    await run()
    return true
  } catch (error) {
    log(`${pull.id}: the ${step} step did not finish. ${messageOf(error)}`)
    return false
  }
}

/** Returns false if a step failed. The other steps still run, and their results are stored. */
async function benchPull(benchmark: Benchmark, pull: Pull): Promise<boolean> {
  const { results, runs, runConfig, judge, auditor } = benchmark
  let opened: ReturnType<Benchmark['open']> | undefined
  const open = (): Promise<OpenPull> => (opened ??= benchmark.open(pull))
  const succeeds = stepSucceeds.bind(undefined, benchmark, pull)
  try {
    const reviewed = await succeeds('review', () => runConfig && reviewStep(benchmark, runConfig, pull, open))
    const findings = [...results.runs(runs, pull).values()].flatMap(outcome => outcome.findings)
    const graded = await Promise.all([
      succeeds('judge', () => judge && judgePull(judge, results, pull, findings)),
      succeeds('audit', () => auditor && auditPull(auditor, results, pull, findings, open)),
    ])
    return reviewed && graded.every(Boolean)
  } finally {
    const repository = await opened?.catch(() => undefined)
    repository?.close()
  }
}

/** Reviews, judges and audits whatever has no stored result yet. Returns whether every step succeeded. */
export async function bench(benchmark: Benchmark, pulls: Pull[]): Promise<boolean> {
  return (await pLimit(benchmark.jobs).map(pulls, pull => benchPull(benchmark, pull))).every(Boolean)
}

interface RunSelection {
  out: string
  name: string
  steps: string[]
  findings: { name: string }[]
  runs: string[]
  against?: string | undefined
}

export function checkRunNames(asked: string[], known: string[]): void {
  const unknown = asked.find(name => !known.includes(name))
  if (unknown) throw new UsageError(`There is no run named ${unknown}. Choose from ${known.join(', ')}.`)
}

/** The names of the runs to grade and score. */
export function selectRuns(flags: RunSelection, results: Results): string[] {
  const added = [...(flags.steps.includes('review') ? [flags.name] : []), ...flags.findings.map(({ name }) => name)]
  const twice = added.find((name, index) => added.indexOf(name) !== index)
  if (twice) throw new UsageError(`Two runs are named ${twice}. Change --name, or the name in --findings.`)
  const known = [...new Set([...added, ...results.runNames()])]
  if (known.length === 0)
    throw new UsageError(`${flags.out} holds no run. Add the review step or --findings, or check --out.`)
  const asked = [...flags.runs, ...(flags.against ? [flags.against] : [])]
  checkRunNames(asked, known)
  return flags.runs.length > 0 ? [...new Set(asked)] : known.sort()
}

/** Aborts the whole benchmark on a wrong key or model name, which would otherwise fail every pull request in turn. */
export function abortOnSetupError(
  services: ReviewServices,
  halt: AbortController,
  signal: AbortSignal,
): ReviewServices {
  const complete: ReviewServices['model']['complete'] = (...args) =>
    services.model.complete(...args).catch((error: unknown) => {
      if (error instanceof ModelError && error.kind === 'setup') setImmediate(() => halt.abort(error))
      throw error
    })
  return { ...services, model: { ...services.model, complete }, signal }
}
