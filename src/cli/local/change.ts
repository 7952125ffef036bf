import { existsSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { Checkout } from '../../adapters/git/checkout.ts'
import { DIFF_LIMITS, DiffTooBigError } from '../../adapters/git/diff.ts'
import { NAME_FEWER_PATHS, treeWithout } from '../../adapters/git/existing-code.ts'
import { localChange, localHead, type LocalSelection, uncommittedFiles } from '../../adapters/git/local-change.ts'
import type { GitRepository } from '../../adapters/git/repository.ts'
import { prompt } from '../../agent/prompt.ts'
import { type ChangeSource, type Plan, planReview } from '../../app/plan-review.ts'
import { readSettingsFile } from '../../config/settings-file.ts'
import { resolveSettings, type Settings } from '../../config/settings.ts'
import { UsageError } from '../../domain/errors.ts'
import { MEMORY_PATH } from '../../domain/example.ts'
import { diskRules, loadExternalRules } from '../../shell/external-rules.ts'
import { findLinterFiles, loadLinterResults } from '../../shell/linter-results.ts'
import { scannerFor } from '../../shell/wiring.ts'
import { hasCiVariable } from '../ci.ts'
import { log } from '../options.ts'
import { withRepository } from '../repository.ts'
import { isEarlierOutput, outputOfThisRun } from './own-output.ts'

export interface ChangeFlags extends LocalSelection {
  repo: string
  /** Selects existing code in place of a change: under these paths, or all of it. */
  all?: string[] | true | undefined
  output?: string | undefined
  /** The file in which a coding agent hands in its review. */
  findings?: string | undefined
}

export interface LocalChangeSource extends ChangeSource {
  repository: GitRepository
  root: string
  selection: LocalSelection
  /** Set if existing code is reviewed in place of a change. Empty for all of it. */
  existingPaths?: string[] | undefined
}

type SelectedChange = Pick<LocalChangeSource, 'selection' | 'revisions' | 'intent' | 'notes' | 'existingPaths'>

function personalRuleFolders(env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME || os.homedir()
  const config = env.XDG_CONFIG_HOME || (process.platform === 'win32' && env.APPDATA) || path.join(home, '.config')
  return [path.join(config, 'plumbline'), path.join(home, '.opencodereview', 'rule.json')]
}

/** Uncommitted edits are ignored in CI, whose steps leave stray files, and in shards, which must all agree. */
function reasonForCommitsOnly(
  { all }: ChangeFlags,
  { shard }: Partial<Settings>,
  env: NodeJS.ProcessEnv,
): string | undefined {
  if (shard) return '--shard reviews commits only'
  return hasCiVariable(env) ? `where \`CI\` is set, ${all ? '--all' : '--from'} reviews commits only` : undefined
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
  const isOutput = outputOfThisRun([
    flags.output,
    flags.findings,
    given['report-file'],
    given['sarif-file'],
    ...linterFiles,
  ])
  const uncommitted = await uncommittedFiles(checkout)
  const leftOut = uncommitted.flatMap(file => {
    const onDisk = path.join(checkout.root, file.path)
    if (isOutput(onDisk)) return file.path
    if (!isEarlierOutput(onDisk, file.isNew)) return []
    log(`${file.path} is left out, as the output of an earlier run.`)
    return file.path
  })
  const reason = reasonForCommitsOnly(flags, given, env)
  if (from === undefined && !(flags.all && reason)) return { selection: { leftOut } }
  if (leftOut.length === uncommitted.length) return { selection: { from, to: 'HEAD' } }
  if (!reason) return { selection: { from, leftOut } }
  return {
    selection: { from, to: 'HEAD' },
    notes: [`Uncommitted edits were left out, because ${reason}. Commit them to have them reviewed.`],
  }
}

/** With --all, existing code is treated as a change that adds it, and its own settings and rules apply. */
async function changeFor(
  checkout: Checkout,
  flags: ChangeFlags,
  given: Partial<Settings>,
  env: NodeJS.ProcessEnv,
): Promise<SelectedChange> {
  const { all, repo, from = given.base } = flags
  if (all && from !== undefined)
    throw new UsageError('--all reviews code as it stands, so it takes no --from. Name another commit with --to.')
  const { selection, notes } = await selectChange(checkout, flags, given, env)
  if (!all) return { selection, notes, ...(await localChange(checkout, selection)) }
  const head = await localHead(checkout, selection)
  const paths = all === true ? [] : all
  return {
    selection,
    notes,
    revisions: { base: await treeWithout(checkout, head, paths, path.resolve(repo)), head, trusted: head },
    intent: { title: 'A review of existing code', description: prompt('existing-code') },
    existingPaths: paths.map(each => path.resolve(repo, each)),
  }
}

/** Opens the change that the flags name, with its settings and rules, for as long as `use` runs. */
export async function withLocalChange<Result>(
  flags: ChangeFlags,
  given: Partial<Settings>,
  env: NodeJS.ProcessEnv,
  use: (source: LocalChangeSource, settings: Settings) => Promise<Result>,
): Promise<Result> {
  return withRepository(flags.repo, env, {}, async repository => {
    const change = await changeFor(repository, flags, given, env)
    const settings = resolveSettings(given, await readSettingsFile(repository.snapshot(change.revisions.trusted)))
    const externalRules = await loadExternalRules(settings, diskRules(process.cwd()), personalRuleFolders(env))
    const scan = scannerFor(settings, env)
    const { root } = repository
    const linterFolder = given['linter-results'] ? process.cwd() : root
    const linterResults = await loadLinterResults(settings, linterFolder, repository, change.revisions.head)
    return use({ ...change, repository, root, externalRules, linterResults, scan }, settings)
  })
}

/** Plans the review, and adds a note if the working tree has a memory file that the trusted commit lacks. */
export async function planLocally(source: LocalChangeSource, settings: Settings): Promise<Plan> {
  const plan = await planReview(source, settings).catch((error: unknown) => {
    if (!(error instanceof DiffTooBigError && source.existingPaths)) throw error
    throw new UsageError(`The code is over the limit of ${DIFF_LIMITS}. ${NAME_FEWER_PATHS}`)
  })
  const isUnused = plan.memorySize === undefined && settings.memory === MEMORY_PATH && settings.effort !== 'paper'
  if (isUnused && existsSync(path.join(source.root, MEMORY_PATH)))
    plan.notes.push(`${MEMORY_PATH} was not used, since the memory is read from the same commit as the settings.`)
  return plan
}
