import { existsSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { Checkout } from '../adapters/git/checkout.ts'
import { localChange, type LocalSelection, uncommittedFiles } from '../adapters/git/local-change.ts'
import { openRepository } from '../adapters/git/repository.ts'
import { type ChangeSource, type Plan, planReview } from '../app/plan-review.ts'
import { readSettingsFile } from '../config/settings-file.ts'
import { resolveSettings, type Settings } from '../config/settings.ts'
import { MEMORY_PATH } from '../domain/example.ts'
import { diskRules, loadExternalRules } from '../shell/external-rules.ts'
import { findLinterFiles, loadLinterResults } from '../shell/linter-results.ts'
import { scannerFor } from '../shell/wiring.ts'
import { log } from './options.ts'
import { isEarlierOutput, outputOfThisRun } from './own-output.ts'

const SIGNALS = ['SIGINT', 'SIGTERM'] as const
const KILLED_BY_SIGNAL = 128

export interface ChangeFlags extends LocalSelection {
  repo: string
  output?: string | undefined
}

export interface LocalChangeSource extends ChangeSource {
  root: string
}

function personalRuleFolders(env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME || os.homedir()
  const config = env.XDG_CONFIG_HOME || (process.platform === 'win32' && env.APPDATA) || path.join(home, '.config')
  return [path.join(config, 'plumbline'), path.join(home, '.opencodereview', 'rule.json')]
}

/** Closes the checkout if a signal ends the process, because its scratch folder holds copies of uncommitted work. */
function closeAndExit(checkout: Checkout, signal: NodeJS.Signals): void {
  const isHandledByReview = process.listenerCount(signal) > 1
  if (isHandledByReview) return
  checkout.close()
  process.exit(KILLED_BY_SIGNAL + os.constants.signals[signal])
}

/** Uncommitted edits are ignored in CI, whose steps leave stray files, and in shards, which must all agree. */
function reasonForCommitsOnly({ shard }: Partial<Settings>, { CI }: NodeJS.ProcessEnv): string | undefined {
  if (shard) return '--shard reviews commits only'
  return CI && !/^(false|0)$/i.test(CI) ? 'where `CI` is set, --from reviews commits only' : undefined
}

/** Decides which uncommitted edits belong to the change. */
async function selectChange(
  checkout: Checkout,
  flags: ChangeFlags,
  given: Partial<Settings>,
  env: NodeJS.ProcessEnv,
): Promise<{ selection: LocalSelection; notes?: string[] }> {
  const { from = given.base, to, staged } = flags
  if (to !== undefined || staged) return { selection: { from, to, staged } }

  const linterFiles = (given['linter-results'] ?? []).flatMap(location => findLinterFiles(location, process.cwd()))
  const isOutput = outputOfThisRun([flags.output, given['report-file'], given['sarif-file'], ...linterFiles])
  const uncommitted = await uncommittedFiles(checkout)
  const leftOut = uncommitted.flatMap(file => {
    const onDisk = path.join(checkout.root, file.path)
    if (isOutput(onDisk)) return file.path
    if (!isEarlierOutput(onDisk, file.isNew)) return []
    log(`${file.path} is left out, as the output of an earlier run.`)
    return file.path
  })
  if (from === undefined) return { selection: { leftOut } }
  if (leftOut.length === uncommitted.length) return { selection: { from, to: 'HEAD' } }
  const reason = reasonForCommitsOnly(given, env)
  if (!reason) return { selection: { from, leftOut } }
  return {
    selection: { from, to: 'HEAD' },
    notes: [`Uncommitted edits were left out, because ${reason}. Commit them to have them reviewed.`],
  }
}

/** Opens the change that the flags name, with its settings and rules, for as long as `use` runs. */
export async function withLocalChange<Result>(
  flags: ChangeFlags,
  given: Partial<Settings>,
  env: NodeJS.ProcessEnv,
  use: (source: LocalChangeSource, settings: Settings) => Promise<Result>,
): Promise<Result> {
  const repository = await openRepository(flags.repo, env)
  const onSignal = (signal: NodeJS.Signals): void => closeAndExit(repository, signal)
  for (const signal of SIGNALS) process.on(signal, onSignal)
  try {
    const { selection, notes } = await selectChange(repository, flags, given, env)
    const { revisions, intent } = await localChange(repository, selection)
    const settings = resolveSettings(given, await readSettingsFile(repository.snapshot(revisions.trusted)))
    const externalRules = await loadExternalRules(settings, diskRules(process.cwd()), personalRuleFolders(env))
    const scan = scannerFor(settings, env)
    const { root } = repository
    const linterFolder = given['linter-results'] ? process.cwd() : root
    const linterResults = await loadLinterResults(settings, linterFolder, repository, revisions.head)
    return await use({ repository, root, revisions, intent, externalRules, linterResults, notes, scan }, settings)
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal)
    repository.close()
  }
}

/** Plans the review, and adds a note if the working tree has a memory file that the trusted commit lacks. */
export async function planLocally(source: LocalChangeSource, settings: Settings): Promise<Plan> {
  const plan = await planReview(source, settings)
  const isUnused = plan.memorySize === undefined && settings.memory === MEMORY_PATH && settings.effort !== 'paper'
  if (isUnused && existsSync(path.join(source.root, MEMORY_PATH)))
    plan.notes.push(`${MEMORY_PATH} was not used, since the memory is read from the same commit as the settings.`)
  return plan
}
