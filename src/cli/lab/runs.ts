import { setMaxListeners } from 'node:events'
import type { Command } from 'commander'
import type { ReviewServices } from '../../app/session.ts'
import { resolveSettings, type Settings } from '../../config/settings.ts'
import { UsageError } from '../../domain/errors.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import { abortOnSetupError } from '../../lab/bench/bench.ts'
import type { Pull } from '../../lab/bench/dataset.ts'
import type { Grader } from '../../lab/bench/judge.ts'
import { importFindings } from '../../lab/bench/other-tools.ts'
import type { Results } from '../../lab/bench/results.ts'
import type { RunConfig, RunSetup } from '../../lab/bench/review.ts'
import { secretScanner } from '../../secrets/scanner/scanner.ts'
import { diskRules, loadExternalRules } from '../../shell/external-rules.ts'
import { cancellation, ownSecrets, servicesFor } from '../../shell/wiring.ts'
import { givenSettings } from '../options.ts'
import { judgeNames, judgeSettings, type RunFlags } from './bench-flags.ts'
import { codeDigest, readMemoryFiles, readOutcomesAt } from './bench-sources.ts'

/** What `bench` and `backtest` both need to review and to grade. No model is connected until it is asked for. */
export interface RunWiring {
  /** Undefined without the review step. */
  setup: RunSetup | undefined
  scan: SecretScanner
  signal: AbortSignal
  judgeModel: string | undefined
  connectRun(): RunConfig | undefined
  connectGrader(): Grader
  /** Stores the runs of `--findings`, and returns whether they are complete. */
  importRuns(): boolean
  /** Throws the error that stopped all work, such as a wrong key. */
  throwIfHalted(): void
}

export async function wireRuns(
  command: Command,
  env: NodeJS.ProcessEnv,
  { name, without, findings, steps }: RunFlags & { steps: string[] },
  results: Results,
  pulls: Pull[],
): Promise<RunWiring> {
  const given = givenSettings(command, env)
  const [settings, graderSettings] = [resolveSettings(given), judgeSettings(command, given, env)]
  const reviews = steps.includes('review')
  if (reviews && pulls.some(pull => results.isImported(name, pull)))
    throw new UsageError(`${name} is a run from --findings, and a review would replace it. Choose another --name.`)
  const halt = new AbortController()
  const signal = AbortSignal.any([cancellation(), halt.signal])
  // Every review and every request to the judge listens to this signal.
  setMaxListeners(0, signal)
  const connect = (to: Settings): ReviewServices =>
    abortOnSetupError(servicesFor(to, env, judgeNames(to, settings)), halt, signal)
  const externalRules = await loadExternalRules(settings, diskRules(process.cwd()))
  const setup = reviews
    ? { name, given, without, externalRules, memory: readMemoryFiles(given.memory, pulls), code: codeDigest() }
    : undefined
  return {
    setup,
    scan: secretScanner([settings, graderSettings].flatMap(each => ownSecrets(each, env))),
    signal,
    judgeModel: graderSettings.model,
    connectRun: () => setup && { ...setup, services: connect(settings) },
    connectGrader: () => ({ ...connect(graderSettings), settings: graderSettings, externalRules }),
    importRuns: () =>
      importFindings(findings, results, pulls, location => readOutcomesAt(location, pulls, settings['min-severity'])),
    throwIfHalted: () => halt.signal.throwIfAborted(),
  }
}
