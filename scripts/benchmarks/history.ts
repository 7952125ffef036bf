// Plans each of the last commits of real repositories, and compares its list of files with git's.
// Usage: npx node scripts/benchmarks/history.ts [--commits 200] REPOSITORY...
import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { isDeepStrictEqual, parseArgs } from 'node:util'
import { planReview } from '../../src/app/plan-review.ts'
import { type Preview, previewOf, renderPreview } from '../../src/app/preview.ts'
import { withLocalChange } from '../../src/cli/local/change.ts'
import { messageOf } from '../../src/domain/errors.ts'

const { values, positionals } = parseArgs({
  options: { commits: { type: 'string', default: '200' } },
  allowPositionals: true,
})
if (positionals.length === 0) throw new Error('Give the paths of one or more git repositories.')

const git = (repo: string, ...args: string[]) =>
  execFileSync('git', args, { cwd: repo, encoding: 'utf8', maxBuffer: 2 ** 30 })

/** What `plumbline plan --repo REPO --to COMMIT` does. */
const planOf = (repo: string, to: string) =>
  withLocalChange({ repo, to }, {}, process.env, async (subject, settings) => {
    const preview = await previewOf(await planReview(subject, settings), settings)
    renderPreview(preview)
    return preview
  })

function filesByGit(repo: string, commit: string) {
  const flags = ['--format=', '--name-only', '-z', '-M', '--first-parent', '-m', '--ignore-submodules=none']
  return git(repo, 'show', ...flags, commit)
    .split('\0')
    .filter(Boolean)
    .sort()
}

function tally(names: string[], most = Infinity) {
  const counts = [...Map.groupBy(names, name => name)].sort((a, b) => b[1].length - a[1].length)
  return counts
    .slice(0, most)
    .map(([name, all]) => `${name} ${all.length}`)
    .join(', ')
}

async function measure(repo: string) {
  const commits = git(repo, 'rev-list', `--max-count=${values.commits}`, 'HEAD').split('\n').filter(Boolean)
  const files: Preview['files'] = []
  const seconds: number[] = []
  const [failed, different]: [string[], string[]] = [[], []]
  for (const commit of commits) {
    const start = performance.now()
    const preview = await planOf(repo, commit).catch(error => void failed.push(`${commit}: ${messageOf(error)}`))
    if (!preview) continue
    seconds.push((performance.now() - start) / 1000)
    files.push(...preview.files)
    const planned = preview.files.map(file => file.path).sort()
    if (!isDeepStrictEqual(planned, filesByGit(repo, commit))) different.push(`${commit}: differs from git`)
  }
  seconds.sort((a, b) => a - b)
  const reviewed = files.filter(file => file.outcome === 'review')
  console.log(`${repo} at ${commits[0]?.slice(0, 9)}
  ${commits.length} commits, ${failed.length} failed, ${different.length} differ from git
  ${files.length} files, ${reviewed.length} to review: ${tally(
    reviewed.map(file => path.extname(file.path) || 'none'),
    6,
  )}
  skipped: ${tally(files.flatMap(file => file.reason ?? []))}
  seconds a commit: median ${seconds[seconds.length >> 1]?.toFixed(2)}, most ${seconds.at(-1)?.toFixed(2)}`)
  for (const problem of [...failed, ...different]) console.log(`  ${problem}`)
  if (failed.length + different.length > 0) process.exitCode = 1
}

for (const repo of positionals) await measure(repo)
