import type { PullRequest } from '../support/github/pull-request.ts'
import { isBot } from '../support/gitlab/site.ts'
import { bugIn } from './rewording-reviewer.ts'

export const lines = (...rows: string[]) => `${rows.join('\n')}\n`
export const filler = (count: number, name = 'pad') =>
  Array.from({ length: count }, (_, index) => `const ${name}${index} = ${index}`)

const visible = (body: string) => body.replace(/^<!--.*\n/gm, '').trim()

export const summariesOn = (pull: PullRequest) =>
  pull.comments.filter(({ author, body }) => isBot(author) && body.startsWith('<!-- plumbline:summary'))

/** What a reader of the pull request sees, with findings by the names of their planted bugs. */
export function shownOn(pull: PullRequest) {
  const summary = visible(summariesOn(pull)[0]?.body ?? '')
  const bugsUnder = (heading: RegExp) =>
    summary
      .split(/^(?=#### |<details>)/m)
      .filter(part => heading.test(part))
      .flatMap(part => part.split('\n').flatMap(row => bugIn(row) ?? []))
      .sort()
  return {
    summary,
    threads: pull.threads.map(thread => bugIn(thread.comments[0]!.body)),
    open: bugsUnder(/^#### \w+ severity|<summary>Minor/),
    fixed: bugsUnder(/<summary>Fixed/),
    dismissed: bugsUnder(/<summary>Dismissed/),
  }
}

export const threadOf = (pull: PullRequest, name: string) =>
  pull.threads.findLast(thread => bugIn(thread.comments[0]!.body) === name)!

export const rowOf = (pull: PullRequest, name: string) =>
  shownOn(pull)
    .summary.split('\n')
    .find(row => bugIn(row) === name) ?? ''

export const idOf = (pull: PullRequest, name: string) => / id `([\w-]+)`/.exec(rowOf(pull, name))?.[1]

/** How many runs have posted inline. GitHub has a review for each, but GitLab only the commit of each comment. */
export const postingRuns = ({ reviews }: PullRequest) =>
  new Set(reviews.map(({ id, body, commit }) => (body ? id : commit))).size
