import { z } from 'zod'
import { isFolder } from '../../adapters/files.ts'
import { clonePathsIn } from '../../adapters/git/isolated.ts'
import { findCommit } from '../../adapters/git/refs.ts'
import { openRepository } from '../../adapters/git/repository.ts'
import { readSettingsFile, readText } from '../../config/settings-file.ts'
import { PROJECT_RULE_JSON } from '../../dispatch/rules/sources.ts'
import { groupBy } from '../../domain/collections.ts'
import { UsageError } from '../../domain/errors.ts'
import type { Snapshot } from '../../domain/repository.ts'
import type { Pull } from '../../lab/bench/dataset.ts'
import { readJsonFile } from '../../lab/bench/json-file.ts'
import { log } from '../options.ts'
import type { PullOpener } from './bench-sources.ts'

const filtersSchema = z.object({ exclude: z.array(z.string()).nullish() })

async function ruleJsonExclusions(snapshot: Snapshot): Promise<string[]> {
  if (!(await snapshot.paths()).includes(PROJECT_RULE_JSON)) return []
  const file = { path: PROJECT_RULE_JSON, text: await readText(snapshot, PROJECT_RULE_JSON) }
  // Its globs match from the root.
  return (readJsonFile(filtersSchema, file, 'Correct the file.').exclude ?? []).map(glob => `/${glob}`)
}

const READERS = [async (snapshot: Snapshot) => (await readSettingsFile(snapshot)).exclude ?? [], ruleJsonExclusions]

/** What a commit's settings file and rule.json exclude, in the syntax of `exclude`. */
export const exclusionsAt = async (snapshot: Snapshot): Promise<string[]> =>
  (await Promise.all(READERS.map(read => read(snapshot)))).flat()

function noneIfMalformed(error: unknown): string[] {
  if (error instanceof UsageError) return []
  throw error
}

/** The same for an old commit, whose malformed files nobody can correct. */
export const pastExclusionsAt = async (snapshot: Snapshot): Promise<string[]> =>
  (await Promise.all(READERS.map(read => read(snapshot).catch(noneIfMalformed)))).flat()

/** Undefined unless the folder is a clone with a HEAD that holds some commit of these changes. */
async function exclusionsOfClone(folder: string, pulls: Pull[], env: NodeJS.ProcessEnv): Promise<string[] | undefined> {
  const repository = await openRepository(folder, env).catch(() => undefined)
  if (!repository) return undefined
  try {
    const input = pulls.map(({ source, target }) => `${source}\n${target}\n`).join('')
    const isRelated = (await repository.git.text(['cat-file', '--batch-check'], { input })).includes(' commit ')
    const head = isRelated && (await findCommit(repository.git, 'HEAD'))
    return head ? await exclusionsAt(repository.snapshot(head)) : undefined
  } finally {
    repository.close()
  }
}

const originOf = ({ origin }: Pull): string => `${origin.serverUrl}/${origin.owner}/${origin.name}`

/** Wraps `open` so that what a repository excludes today is kept from the model in its old changes too. */
export async function withTodaysExclusions(
  open: PullOpener,
  pulls: Pull[],
  { repo = '.', repos }: { repo?: string | undefined; repos?: string | undefined },
  env: NodeJS.ProcessEnv,
): Promise<PullOpener> {
  const exclusions = new Map<string, string[]>()
  for (const [key, own] of groupBy(pulls, originOf)) {
    const { owner = '', name = '' } = own[0]?.origin ?? {}
    const given = repos === undefined ? [] : clonePathsIn(repos, { owner, name })
    const folders = [...new Set([...given, repo])].filter(isFolder)
    const found = await Promise.all(folders.map(folder => exclusionsOfClone(folder, own, env)))
    const exclude = found.find(Boolean)
    if (exclude) exclusions.set(key, exclude)
    else log(`No checkout of ${name} is at hand, so what it excludes today is unknown. To hide files, pass --exclude.`)
  }
  return async (pull, ...rest) => {
    const opened = await open(pull, ...rest)
    const exclude = [...(opened.settingsFile.exclude ?? []), ...(exclusions.get(originOf(pull)) ?? [])]
    return { ...opened, settingsFile: { ...opened.settingsFile, exclude } }
  }
}
