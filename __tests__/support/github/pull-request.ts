import type { TestRepo } from '../repo.ts'
import type { Comment, Login, NewThread, PullRequestOptions, Review, Thread } from './records.ts'
import { commentJson, inlineCommentJson, repositoryJson, userJson } from './shapes.ts'

/** Takes the folder of the refs, the base and the head. Prints the test merge, unless `merge-tree` finds a conflict. */
const WRITE_REFS = `
  git update-ref "$1/head" "$3"
  tree=$(git merge-tree --write-tree "$2" "$3") || { test $? = 1; git update-ref -d "$1/merge"; exit; }
  merge=$(git commit-tree "$tree" -p "$2" -p "$3" -m "Merge $3 into $2")
  git update-ref "$1/merge" "$merge"
  echo "$merge"`

/** What a pull request needs of the site that holds it. */
interface Host {
  url: string
  repo: TestRepo
  repository: string
  private: boolean
  /** Where the refs of pull requests are kept. */
  pullRefs: string
  nextId(): number
  now(): string
}

/** A pull request, and what people can do on it. Their acts are taken on trust; only the API checks anything. */
export class PullRequest {
  readonly number: number
  readonly head: string
  readonly fork: boolean
  readonly author: string
  base: string
  title: string
  body: string
  draft: boolean
  labels: string[]
  state: 'open' | 'closed' = 'open'
  merged = false

  baseSha = ''
  headSha = ''
  /** Both tips at each `sync()`, oldest first. */
  readonly pushes: { baseSha: string; headSha: string }[] = []
  /** Every commit that has been the head, oldest first. */
  readonly heads: string[] = []

  /** The conversation, oldest first. */
  readonly comments: Comment[] = []
  /** Pending ones included. */
  readonly reviews: Review[] = []

  readonly #host: Host
  #mergeSha: string | undefined

  constructor(host: Host, number: number, options: PullRequestOptions) {
    this.#host = host
    this.number = number
    this.head = options.head
    this.base = options.base ?? 'main'
    this.title = options.title ?? 'Change things'
    this.body = options.body ?? ''
    this.author = options.author ?? 'author'
    this.fork = options.fork ?? false
    this.draft = options.draft ?? false
    this.labels = options.labels ?? []
    if (!options.withoutCommits) this.sync()
  }

  /** The threads of submitted reviews, oldest first. */
  get threads() {
    return this.reviews.filter(review => review.state !== 'PENDING').flatMap(review => review.threads)
  }

  /** The test merge; empty while the branches conflict. */
  get mergeSha() {
    return this.writeRefs()
  }

  /** Call after committing to either branch. */
  sync() {
    const { repo } = this.#host
    this.baseSha = repo.tip(this.base)
    this.headSha = repo.tip(this.head)
    this.pushes.push({ baseSha: this.baseSha, headSha: this.headSha })
    if (this.heads.at(-1) !== this.headSha) this.heads.push(this.headSha)
    this.#mergeSha = undefined
  }

  /** Moves `refs/pull/N/head` and rebuilds `refs/pull/N/merge`. It waits until git asks, because most tests never do. */
  writeRefs() {
    if (this.#mergeSha !== undefined) return this.#mergeSha
    const { repo, pullRefs } = this.#host
    this.#mergeSha = repo.script(WRITE_REFS, `${pullRefs}/${this.number}`, this.baseSha, this.headSha)
    return this.#mergeSha
  }

  /** A `pull_request` or `pull_request_target` event. */
  payload(action = 'opened') {
    const push = action === 'synchronize' ? { before: this.heads.at(-2), after: this.headSha } : {}
    return { ...this.#event(action, this.author), number: this.number, pull_request: this.json(), ...push }
  }

  /** Returns the `issue_comment` event. */
  comment(login: Login, body: string) {
    const comment = this.#newComment(login, body, 'issuecomment-')
    this.comments.push(comment)
    const issue = { number: this.number, title: this.title, state: this.state, pull_request: { html_url: this.#url } }
    return { ...this.#event('created', login), issue, comment: commentJson(comment) }
  }

  /** Returns the `pull_request_review_comment` event. */
  replyTo(thread: Thread, login: Login, body: string) {
    const comment = this.#newComment(login, body, 'discussion_r')
    thread.comments.push(comment)
    return { ...this.#event('created', login), pull_request: this.json(), comment: inlineCommentJson(thread, comment) }
  }

  resolve(thread: Thread, login: Login) {
    thread.resolved = true
    thread.resolvedBy = login
  }

  thumbsDown(thread: Thread, login: Login) {
    thread.thumbsDown.push(login)
  }

  /** Leaves a review; `state: 'PENDING'` leaves a draft. */
  review(
    login: Login,
    options: { body?: string; comments?: NewThread[]; state?: Review['state']; commit?: string },
  ): Review {
    const { body = '', comments = [], state = 'COMMENTED', commit = this.headSha } = options
    const id = this.#host.nextId()
    const threads = comments.map(({ path, line, startLine, side = 'RIGHT', body }) => ({
      id: `PRRT_${this.#host.nextId()}`,
      reviewId: id,
      commit,
      path,
      side,
      line,
      startLine,
      comments: [this.#newComment(login, body, 'discussion_r')],
      resolved: false,
      thumbsDown: [],
    }))
    const review = { id, author: login, body, commit, state, threads }
    this.reviews.push(review)
    return review
  }

  /** As the REST API and events write it. */
  json() {
    const base = repositoryJson(this.#host.repository, this.#host.private)
    const head = this.fork ? repositoryJson(`${this.author}/${base.name}`, this.#host.private, true) : base
    return {
      number: this.number,
      state: this.state,
      title: this.title,
      body: this.body || null,
      html_url: this.#url,
      user: userJson(this.author),
      draft: this.draft,
      labels: this.labels.map(name => ({ name })),
      base: { ref: this.base, sha: this.baseSha, repo: base },
      head: { label: `${head.owner?.login}:${this.head}`, ref: this.head, sha: this.headSha, repo: head },
    }
  }

  get #url() {
    return `${this.#host.url}/${this.#host.repository}/pull/${this.number}`
  }

  #event(action: string, sender: Login) {
    return { action, repository: repositoryJson(this.#host.repository, this.#host.private), sender: userJson(sender) }
  }

  #newComment(author: Login, body: string, anchor: string): Comment {
    const id = this.#host.nextId()
    return { id, author, body, url: `${this.#url}#${anchor}${id}`, createdAt: this.#host.now() }
  }
}
