import type { ApiRequest, Fault } from '../github/http.ts'
import { PullRequest } from '../github/pull-request.ts'
import type { Comment, Login, PullRequestOptions, Thread } from '../github/records.ts'
import type { TestRepo } from '../repo.ts'

export const ROLES = { none: 0, guest: 10, reporter: 20, developer: 30, maintainer: 40 }

export interface SiteOptions {
  /** The origin. Its branches are served as they stand at each request. */
  repo: TestRepo
  repository?: string
  /** Where a self-managed GitLab is installed, such as `/gitlab`. */
  root?: string
  /** A private project is served only with a token. */
  private?: boolean
  /** Whose access token it is. */
  viewer?: string
}

/** What GitLab keeps of a note or a discussion, beyond the records that it shares with the loopback GitHub. */
export type Note = Comment & { system?: boolean; internal?: boolean; resolved?: boolean; discussionId?: string }
export type Discussion = Thread & { position?: Record<string, any>; resolvedAt?: string }

/** A login that ends in `[bot]` is a bot here too, so that one test can run on both forges. */
export const isBot = (login: Login) => /\[bot\]$|^(project|group)_\d+_bot|^service_account/.test(login ?? '')

/**
 * What the loopback GitLab holds. Tests read and change it directly. A merge request is kept as the same record as a
 * pull request, with one review for each discussion on the diff.
 */
export class Site {
  readonly url: string
  readonly repo: TestRepo
  readonly repository: string
  readonly private: boolean
  readonly projectId = 7
  readonly pullRefs = 'refs/merge-requests'
  readonly token = ['glpat', 'loopback0token0for0tests'].join('-')
  readonly jobToken = ['glcbt', 'loopback0job0for0tests'].join('-')
  viewer: string
  /** What the access token may do. */
  readonly access = { scope: 'api', role: ROLES.reporter, expired: false }

  /** Logins with the Developer role. */
  readonly writers = new Set<string>()
  /** The roles of other members. */
  readonly members = new Map<string, number>()
  readonly pullRequests: PullRequest[] = []
  readonly issues: { number: number; title: string; body: string; projectId: number; confidential: boolean }[] = []
  /** Files of other projects, by `group/name@ref`. */
  readonly otherRepositories = new Map<string, Record<string, string>>()
  /** The quick actions that a note, posted or edited through the API, has run. */
  readonly quickActions: string[] = []
  /** Every API call, in order. Git's requests are not among them. */
  readonly requests: ApiRequest[] = []
  /** Requests that break GitLab's API. Assert that it stays empty. */
  readonly violations: string[] = []
  /** Asked about each API call; return a fault to fail it. */
  fault: ((request: ApiRequest) => Fault | undefined) | undefined

  readonly #logins: string[] = []
  #lastId = 3_000_000_000
  #seconds = 0

  constructor(origin: string, options: SiteOptions) {
    this.url = origin + (options.root ?? '')
    this.repo = options.repo
    this.repository = options.repository ?? 'acme/web/shop'
    this.private = options.private ?? false
    this.viewer = options.viewer ?? 'project_7_bot_4ffca233'
  }

  /** Both branches must exist in `repo`. Numbers start at 1. */
  openPullRequest(options: PullRequestOptions) {
    const pull = new PullRequest(this, this.pullRequests.length + 1, options)
    this.pullRequests.push(pull)
    return pull
  }

  /** A merge request closes it by saying `Fixes #N` in its description. */
  addIssue(given: { title: string } & Partial<Site['issues'][number]>) {
    const issue = { number: this.issues.length + 1, body: '', projectId: this.projectId, confidential: false, ...given }
    this.issues.push(issue)
    return issue
  }

  addRepository(repository: string, files: Record<string, string>, ref = 'main') {
    this.otherRepositories.set(`${repository}@${ref}`, files)
  }

  /** What a push does to a thread on a line that it changes. A project can have such threads resolved too. */
  outdate(pull: PullRequest, thread: Discussion, pusher: string, { resolves = false } = {}) {
    if (resolves && !thread.resolved)
      Object.assign(thread, { resolved: true, resolvedBy: pusher, resolvedAt: this.now() })
    pull.replyTo(thread, pusher, 'changed this line in version 2 of the diff')
    Object.assign(thread.comments.at(-1)!, { system: true })
  }

  roleOf(login: string) {
    if (this.writers.has(login)) return ROLES.developer
    return this.members.get(login) ?? (login === this.viewer ? this.access.role : ROLES.none)
  }

  /** An account exists from the first time that it is named. A deleted one has become the ghost user. */
  user(login: Login) {
    const username = login ?? 'ghost'
    if (!this.#logins.includes(username)) this.#logins.push(username)
    return { id: this.#logins.indexOf(username) + 1, username, name: username, state: 'active' }
  }

  loginOf(id: number) {
    return this.#logins[id - 1]
  }

  nextId() {
    return ++this.#lastId
  }

  /** A clock that moves one second each time it is read. */
  now() {
    return new Date(Date.UTC(2026, 0, 1, 0, 0, ++this.#seconds)).toISOString()
  }
}
