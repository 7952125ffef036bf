import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { cacheFolder, filesUnder, isFolder, readTextFile } from '../../adapters/files.ts'
import { type Clones, openIsolated } from '../../adapters/git/isolated.ts'
import { intentOfCommits } from '../../adapters/git/local-change.ts'
import { certainMergeBase } from '../../adapters/git/refs.ts'
import type { GitRepository } from '../../adapters/git/repository.ts'
import { PROMPTS_FOLDER } from '../../assets.ts'
import { readSettingsFile } from '../../config/settings-file.ts'
import type { Settings } from '../../config/settings.ts'
import { UsageError } from '../../domain/errors.ts'
import { MEMORY_OFF } from '../../domain/example.ts'
import type { Severity } from '../../domain/finding.ts'
import { digest } from '../../domain/fingerprint.ts'
import type { Snapshot } from '../../domain/repository.ts'
import type { TextFile } from '../../domain/rule.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import type { Pull } from '../../lab/bench/dataset.ts'
import { readOutcome, readOutcomeList } from '../../lab/bench/other-tools.ts'
import type { Outcome } from '../../lab/bench/outcome.ts'
import type { OpenPull } from '../../lab/bench/review.ts'
import { memoryFilePaths, parseMemory } from '../../memory/memory-file.ts'

function clonesIn(repos: string | undefined, env: NodeJS.ProcessEnv): Clones {
  if (repos === undefined) return { cache: path.join(cacheFolder(env), 'repos') }
  if (!isFolder(repos)) throw new UsageError(`--repos ${repos} is not a folder. Give the folder that holds the clones.`)
  return { given: repos }
}

/** `also` names other commits that the caller will read. */
export type PullOpener = (
  pull: Pull,
  also?: string[],
  readSettings?: (base: Snapshot) => Promise<Partial<Settings>>,
) => Promise<OpenPull & { repository: GitRepository; close: () => void }>

/** `own` is the one clone that holds every pull request. */
export function createPullOpener(
  repos: string | undefined,
  scan: SecretScanner,
  env: NodeJS.ProcessEnv,
  own?: string,
): PullOpener {
  const clones = own ? { own } : clonesIn(repos, env)
  return async (pull, also = [], readSettings = readSettingsFile) => {
    const { source, target: head } = pull
    const repository = await openIsolated(pull.origin, { source, head, also }, clones, env)
    try {
      const base = await certainMergeBase(repository.git, source, head)
      if (!base)
        throw new UsageError('Its commits share no history. If the clone is shallow, run `git fetch --unshallow`.')
      if (base === head) throw new UsageError('Its `source_commit` already holds `target_commit`. Check the dataset.')
      const settingsFile = await readSettings(repository.snapshot(base))
      return {
        pull,
        repository,
        scan,
        // The base branch's tip may be newer than the change, so rules also come from the merge base.
        revisions: { base, head, trusted: base },
        intent: pull.intent ?? (await intentOfCommits(repository.git, base, head)),
        settingsFile,
        close: () => repository.close(),
      }
    } catch (error) {
      repository.close()
      throw error
    }
  }
}

/** Another tool's results for these pull requests, from a folder of files named by id or from one list. */
export function readOutcomesAt(location: string, pulls: Pull[], minSeverity: Severity): Map<Pull, Outcome> {
  if (!isFolder(location)) return readOutcomeList(readTextFile(location), pulls, minSeverity)
  const files = new Map(filesUnder(location).map(name => [name.toLowerCase(), path.join(location, name)]))
  return new Map(
    pulls.flatMap(pull => {
      const [file] = ['.json', '.sarif', '.sarif.json'].flatMap(
        ending => files.get(pull.id.toLowerCase() + ending) ?? [],
      )
      return file ? [[pull, readOutcome(readTextFile(file), pull, minSeverity)]] : []
    }),
  )
}

/** A digest of the program's source. Unlike the version number, it changes with every edit. */
export function codeDigest(): string {
  const folder = path.dirname(PROMPTS_FOLDER)
  const scripts = filesUnder(folder).filter(name => /\.[jt]s$/.test(name))
  return digest(scripts.map(name => readFileSync(path.join(folder, name), 'utf8')))
}

/** In a benchmark, `--memory` names a file on disk, because the reviewed commits are older than the memory. */
export function readMemoryFiles(path: string | undefined, pulls: Pull[]): TextFile[] | undefined {
  if (path === undefined || path === MEMORY_OFF) return undefined
  const undated = pulls.find(pull => pull.createdAt === undefined)
  if (undated)
    throw new UsageError(
      `${undated.id} has no \`createdAt\`, so no example is known to be earlier. Add it, or leave out --memory.`,
    )
  const files = memoryFilePaths(path)
    .filter(part => part === path || existsSync(part))
    .map(part => readTextFile(part))
  files.forEach(parseMemory)
  return files
}
