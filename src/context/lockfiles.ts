import { posix } from 'node:path'
import type { LoadedPart, Note } from './candidates.ts'
import { showPath } from './numbered-diff.ts'
import type { ContextSources } from './sources.ts'
import { RANK } from './tuning.ts'

const LOCKFILES = new Map([
  ['package.json', ['package-lock.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock']],
  ['Cargo.toml', ['Cargo.lock']],
  ['go.mod', ['go.sum']],
  ['composer.json', ['composer.lock']],
  ['Gemfile', ['Gemfile.lock']],
  ['Pipfile', ['Pipfile.lock']],
  ['pyproject.toml', ['uv.lock', 'poetry.lock', 'pdm.lock']],
])

/** Nearest first, since a workspace keeps one lockfile at its root. */
const foldersAbove = (path: string): string[] =>
  path.split('/').map((_, index, steps) => steps.slice(0, steps.length - 1 - index).join('/'))

/** Notes each changed manifest whose lockfile did not change, which the diff alone cannot show. */
export async function unchangedLockfiles(parts: LoadedPart[], { head, change }: ContextSources): Promise<Note[]> {
  const manifests = parts.map(({ file }) => file.path).filter(path => LOCKFILES.has(posix.basename(path)))
  if (manifests.length === 0) return []
  const present = new Set(await head.paths())
  return manifests.flatMap(manifest => {
    const names = LOCKFILES.get(posix.basename(manifest)) ?? []
    const lockfile = foldersAbove(manifest)
      .flatMap(folder => names.map(name => posix.join(folder, name)))
      .find(path => present.has(path))
    if (!lockfile || change.files.some(file => file.path === lockfile)) return []
    return { rank: RANK.note, note: `${showPath(lockfile)}, the lockfile of ${showPath(manifest)}, is not changed.` }
  })
}
