import type { TestRepo } from '../repo.ts'
import { type ApiRequest, type Fault, Rejection } from './http.ts'
import { PullRequest } from './pull-request.ts'
import type { PullRequestOptions } from './records.ts'

type Scope = 'contents' | 'pull-requests' | 'issues' | 'security-events'
export type Permissions = Partial<Record<Scope, 'none' | 'read' | 'write'>>

export interface SiteOptions {
  /** The origin. Its branches are served as they stand at each request. */
  repo: TestRepo
  repository?: string
  token?: string
  /** A private repository is served over git only with the token, and reading it takes permissions. */
  private?: boolean
  /** Laid over the least that a review needs: `contents: read` and `pull-requests: write`. */
  permissions?: Permissions
  /** Whose token it is. */
  viewer?: string
}

/** What the loopback GitHub holds. Tests read and change it directly. */
export class Site {
  readonly url: string
  readonly repo: TestRepo
  readonly repository: string
  readonly token: string
  readonly private: boolean
  readonly viewer: string
  readonly pullRefs = 'refs/pull'
  readonly permissions: Permissions
  /** The variables that a runner would set. */
  readonly env

  /** Logins with write access. */
  readonly writers = new Set<string>()
  readonly pullRequests: PullRequest[] = []
  readonly issues: { number: number; title: string; body: string; repository: string }[] = []
  /** Files of other repositories, by `owner/name@ref`. */
  readonly otherRepositories = new Map<string, Record<string, string>>()
  /** `sarif` is the decoded text. An upload with `errors` fails in processing. */
  readonly sarifUploads: { id: string; commit: string; ref: string; sarif: string; errors: string[] }[] = []
  /** Every API call, in order. Git's requests are not among them. */
  readonly requests: ApiRequest[] = []
  /** Requests that break GitHub's OpenAPI description or GraphQL schema. Assert that it stays empty. */
  readonly violations: string[] = []
  /** Asked about each API call; return a fault to fail it. */
  fault: ((request: ApiRequest) => Fault | undefined) | undefined

  // Past 32 bits, as GitHub's ids are.
  #lastId = 3_000_000_000
  #lastNumber = 0
  #seconds = 0

  constructor(url: string, options: SiteOptions) {
    this.url = url
    this.repo = options.repo
    this.repository = options.repository ?? 'acme/shop'
    this.token = options.token ?? ['ghs', 'loopback0token0for0tests'].join('_')
    this.private = options.private ?? false
    this.viewer = options.viewer ?? 'github-actions[bot]'
    this.permissions = { contents: 'read', 'pull-requests': 'write', ...options.permissions }
    this.env = {
      GITHUB_API_URL: `${url}/api/v3`,
      GITHUB_GRAPHQL_URL: `${url}/api/graphql`,
      GITHUB_SERVER_URL: url,
      GITHUB_REPOSITORY: this.repository,
    }
  }

  /** Both branches must exist in `repo`. Numbers start at 1 and are shared with issues. */
  openPullRequest(options: PullRequestOptions) {
    const pull = new PullRequest(this, ++this.#lastNumber, options)
    this.pullRequests.push(pull)
    return pull
  }

  /** A pull request links it by saying `Fixes #N`, or `Fixes owner/name#N`, in its body. */
  addIssue({ title, body = '', repository = this.repository }: { title: string; body?: string; repository?: string }) {
    const issue = { number: ++this.#lastNumber, title, body, repository }
    this.issues.push(issue)
    return issue
  }

  /** Another repository that the token can read through the contents API. Its default branch is `main`. */
  addRepository(repository: string, files: Record<string, string>, ref = 'main') {
    this.otherRepositories.set(`${repository}@${ref}`, files)
  }

  allows(scope: Scope, access: 'read' | 'write') {
    const granted = this.permissions[scope]
    return granted === 'write' || (access === 'read' && (granted === 'read' || !this.private))
  }

  require(scope: Scope, access: 'read' | 'write') {
    if (!this.allows(scope, access)) throw new Rejection(403, 'Resource not accessible by integration')
  }

  nextId() {
    return ++this.#lastId
  }

  /** A clock that moves one second each time it is read. */
  now() {
    return new Date(Date.UTC(2026, 0, 1, 0, 0, ++this.#seconds)).toISOString().replace('.000', '')
  }
}
