import { Diff } from './diff.ts'
import type { PullRequest } from './pull-request.ts'
import type { PullRequestOptions, Thread } from './records.ts'
import type { Site } from './site.ts'

// The GraphQL fields that only a reader of past reviews asks for.

const times = new WeakMap<PullRequest, { createdAt: string; closedAt: string | null }>()

export function openDated(site: Site, options: PullRequestOptions, createdAt = site.now()) {
  const pull = site.openPullRequest(options)
  times.set(pull, { createdAt, closedAt: null })
  return pull
}

export function closeDated(site: Site, pull: PullRequest) {
  pull.state = 'closed'
  times.get(pull)!.closedAt = site.now()
}

export const pastPullFields = (pull: PullRequest) => ({
  ...times.get(pull),
  url: () => pull.json().html_url,
  state: pull.merged ? 'MERGED' : pull.state.toUpperCase(),
  baseRefOid: pull.baseSha,
})

const patches = new WeakMap<PullRequest, Map<string, string[]>>()

function patchAt(site: Site, pull: PullRequest, commit: string, path: string) {
  const known = patches.get(pull) ?? new Map<string, string[]>()
  patches.set(pull, known)
  if (!known.has(commit + path)) {
    const diff = new Diff(site.repo, pull.baseSha, commit)
    const file = diff.files.find(({ filename }) => filename === path)
    known.set(commit + path, (file && diff.patch(file))?.split('\n') ?? [])
  }
  return known.get(commit + path)!
}

/** From the hunk's header to the commented line, as it stood at a commit. */
function hunkAt(site: Site, pull: PullRequest, { path, side, line }: Thread, commit: string) {
  let [hunk, next] = [[] as string[], 0]
  for (const row of patchAt(site, pull, commit, path)) {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(row)
    if (header) [hunk, next] = [[], Number(header[side === 'LEFT' ? 1 : 2])]
    hunk.push(row)
    if (!header && row[0] !== (side === 'LEFT' ? '+' : '-') && next++ === line) return hunk
  }
  return []
}

const pullOf = (site: Site, thread: Thread) =>
  site.pullRequests.find(pull => pull.reviews.some(({ id }) => id === thread.reviewId))!

export const pastThreadFields = (site: Site, thread: Thread) => ({
  originalLine: thread.line,
  originalStartLine: thread.startLine,
  isOutdated() {
    const pull = pullOf(site, thread)
    const then = hunkAt(site, pull, thread, thread.commit).at(-1)
    return !patchAt(site, pull, pull.headSha, thread.path).includes(then ?? '')
  },
})

export const pastCommentFields = (site: Site, thread: Thread) => ({
  originalCommit: { oid: thread.commit },
  diffHunk: () => hunkAt(site, pullOf(site, thread), thread, thread.commit).join('\n'),
})
