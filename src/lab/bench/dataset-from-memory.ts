import type { Lens } from '../../domain/finding.ts'
import type { PastPullRequest } from '../../domain/review-history.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import { maskAll } from '../../memory/excerpt.ts'
import type { GitHubSource } from '../../memory/learn/from-github.ts'
import { type MemoryEntry, UNSORTED } from '../../memory/memory-file.ts'

/** AACR-Bench's category for each lens. All other lenses get `OTHER_CATEGORY`. */
const CATEGORIES: Partial<Record<Lens, string>> = {
  bugfix: 'Code Defect',
  security: 'Security Vulnerability',
  performance: 'Performance',
}
const OTHER_CATEGORY = 'Maintainability and Readability'

/** Uses the first commit that got comments, because by the last commit the problems have been fixed. */
async function toDatasetPull(
  pull: PastPullRequest,
  bySource: Map<string, MemoryEntry>,
  scan: SecretScanner,
): Promise<object | undefined> {
  const located = pull.firstComments.flatMap(({ url, path, place }) => {
    const { comment, lens = UNSORTED } = bySource.get(url) ?? {}
    return place && comment && lens !== UNSORTED ? [{ ...place, path, comment, lens }] : []
  })
  const target = located[0]?.commit
  if (!target) return undefined
  const comments = located.filter(({ commit }) => commit === target)
  const texts = [pull.title, pull.body, ...comments.map(({ comment }) => comment)]
  const [title, description, ...notes] = await maskAll(texts, scan)
  return {
    githubPrUrl: pull.url,
    createdAt: pull.createdAt,
    title,
    description,
    source_commit: pull.baseSha,
    target_commit: target,
    comments: comments.map(({ path, side, startLine, endLine, lens }, index) => ({
      note: notes[index],
      path,
      side: side.toLowerCase(),
      from_line: startLine,
      to_line: endLine,
      category: CATEGORIES[lens] ?? OTHER_CATEGORY,
    })),
  }
}

/** Builds an AACR-Bench dataset of the memory's newest pull requests, with reviewers' comments as references. */
export async function datasetFromMemory(
  entries: MemoryEntry[],
  { name, history }: GitHubSource,
  count: number,
  scan: SecretScanner,
): Promise<object[]> {
  const raised = entries.filter(({ verdict, lens }) => verdict === 'raised' && lens !== UNSORTED)
  const bySource = new Map(raised.map(entry => [entry.source ?? '', entry]))
  const numbers = [...bySource.keys()].flatMap(url => {
    const [, host, repository, number] = /^https?:\/\/([^/:]+)[^/]*\/(.+)\/pull\/(\d+)#/.exec(url) ?? []
    return `${host}/${repository}`.toLowerCase() === name.toLowerCase() ? Number(number) : []
  })
  const pulls: object[] = []
  for (const number of new Set(numbers.sort((a, b) => b - a))) {
    const pull = await toDatasetPull(await history.pull(number), bySource, scan)
    if (pull && pulls.push(pull) === count) break
  }
  return pulls
}
