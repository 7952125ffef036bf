import { intentOfCommits } from '../adapters/git/local-change.ts'
import { findCommit } from '../adapters/git/refs.ts'
import type { Remote } from '../adapters/git/remote-change.ts'
import type { GitRepository } from '../adapters/git/repository.ts'
import type { ChangeSource } from '../app/plan-review.ts'
import type { FetchedChange } from '../app/pull-request/pull-request-job.ts'
import { readSettingsFile } from '../config/settings-file.ts'
import { resolveSettings, type Settings } from '../config/settings.ts'
import { messageOf } from '../domain/errors.ts'
import type { FolderReader, PullRequest, PullRequestReader } from '../domain/forge.ts'
import type { Revisions } from '../domain/repository.ts'
import { loadExternalRules, workspaceRules } from './external-rules.ts'
import { loadLinterResults } from './linter-results.ts'
import { scannerFor } from './wiring.ts'

/** A change whose commits `remote` has fetched into `repository`. */
interface FetchedCommits {
  repository: GitRepository
  remote: Remote
  revisions: Revisions
  pullRequest: PullRequest | undefined
}

interface Caller {
  inputs: Partial<Settings>
  /** Replace the usual defaults. The settings file still wins over them. */
  defaults?: Partial<Settings> | undefined
  env: NodeJS.ProcessEnv
  /** The folder that the paths in `inputs` start from. */
  workspace: string
  forge(): PullRequestReader & FolderReader
}

/** Reads what the pull request says that it does: its title, its description and the issues that it closes. */
async function readIntent(
  caller: Caller,
  { number, title, body: description }: PullRequest,
): Promise<Pick<ChangeSource, 'intent' | 'notes'>> {
  try {
    const linked = caller.inputs['github-token'] ? await caller.forge().linkedIssues(number) : []
    return { intent: { title, description, issues: linked.map(issue => `${issue.title}\n${issue.body}`).join('\n') } }
  } catch (error) {
    return { intent: { title, description }, notes: [`The review did without the linked issues. ${messageOf(error)}`] }
  }
}

/** Settings and rules come from the base, so a change cannot weaken its own review. */
export async function openFetchedChange(
  { repository, remote, revisions, pullRequest }: FetchedCommits,
  caller: Caller,
): Promise<FetchedChange> {
  const trusted = repository.snapshot(revisions.trusted)
  const settings = resolveSettings(caller.inputs, { ...caller.defaults, ...(await readSettingsFile(trusted)) })
  return {
    settings,
    head: revisions.head,
    async loadSource() {
      const checkedOut = (await findCommit(repository.git, 'HEAD')) ?? revisions.head
      const untrusted = [revisions.head, checkedOut].map(revision => repository.snapshot(revision))
      const changedOnDisk = () => repository.changedFiles(revisions.trusted, checkedOut)
      const externalRules = await loadExternalRules(
        settings,
        workspaceRules({ root: repository.root, trusted, untrusted, changedOnDisk, forge: () => caller.forge() }),
      )
      const { intent, notes: intentNotes = [] } = pullRequest
        ? await readIntent(caller, pullRequest)
        : { intent: await intentOfCommits(repository.git, revisions.base, revisions.head) }
      const notes = [...remote.notes, ...intentNotes]
      const scan = scannerFor(settings, caller.env)
      const linterFolder = caller.inputs['linter-results'] ? caller.workspace : repository.root
      const linterResults = await loadLinterResults(settings, linterFolder, repository, revisions.head)
      const fetchCommit = (sha: string): Promise<string> => remote.commit(sha)
      return { repository, revisions, intent, notes, externalRules, linterResults, scan, fetchCommit }
    },
  }
}
