import { writeOutput } from '../../adapters/files.ts'
import { Remote } from '../../adapters/git/remote-change.ts'
import type { GitRepository } from '../../adapters/git/repository.ts'
import { reviewWithPendingComments } from '../../app/pull-request/pending-comments.ts'
import type { FetchedChange, PullRequestJob } from '../../app/pull-request/pull-request-job.ts'
import { type PullRequestOutcome, reviewPullRequest } from '../../app/pull-request/review-pull-request.ts'
import { resolveSettings, type Settings } from '../../config/settings.ts'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { fallbackOn, NO_ACCESS } from '../../domain/forge.ts'
import { untrustedReviewer } from '../../pull-request/other-accounts.ts'
import { DEFAULT_NAME } from '../../pull-request/publish.ts'
import { EXIT } from '../../report/merge-gate.ts'
import { clip } from '../../report/text.ts'
import { openFetchedChange } from '../../shell/fetched-change.ts'
import { mergeShardReports } from '../../shell/shards.ts'
import {
  cancellation,
  checkResultFilesWritable,
  scannerFor,
  servicesFor,
  writeResultFiles,
} from '../../shell/wiring.ts'
import { isInCi, hasCiVariable } from '../ci.ts'
import { withTokenAdvice } from '../forge/open-forge.ts'
import { saveLastReview, storeFor } from '../local/last-review.ts'
import { log } from '../options.ts'
import { progressDisplay } from '../progress.ts'
import { type OutputFlags, outputReport } from '../report-output.ts'
import { withRepository } from '../repository.ts'
import type { PullRequestFlags } from './flags.ts'
import { targetInPipeline } from './gitlab-pipeline.ts'
import { type PullRequestTarget, targetInClone } from './target.ts'

const MAX_LOGGED_ANSWER = 200

type Flags = PullRequestFlags & OutputFlags & { repo: string }

async function fetchChange(
  repository: GitRepository,
  { pullRequest, origin, forge, pipeline }: PullRequestTarget,
  inputs: Partial<Settings>,
  env: NodeJS.ProcessEnv,
): Promise<FetchedChange> {
  const remote = new Remote(repository.git, origin)
  const revisions = await remote.pullRequestRevisions(pullRequest)
  const caller = { inputs, defaults: pipeline?.defaults, env, workspace: process.cwd(), forge: () => forge }
  return openFetchedChange({ repository, remote, revisions, pullRequest }, caller)
}

function review(
  repository: GitRepository,
  target: PullRequestTarget,
  given: Partial<Settings>,
  env: NodeJS.ProcessEnv,
): Promise<PullRequestOutcome> {
  const { server, pullRequest, pipeline } = target
  // On any forge, this setting is what masks the token in all that the model is shown.
  const inputs = { ...given, 'github-token': target.token }
  // Shards post nothing, but must skip and review just as the run that posts their reports does.
  const leadsToPost = !inputs['dry-run'] || !!inputs.shard
  const { stop, onProgress, onRetry } = progressDisplay()
  let change: Promise<FetchedChange> | undefined
  let signal: AbortSignal | undefined
  const job: PullRequestJob = {
    pullRequest,
    trigger: leadsToPost || pipeline ? 'automatic' : 'manual',
    inputs,
    run: { startedAt: Date.now(), markup: server.markup(target.repository), runUrl: pipeline?.url },
    // A token that turns out to be of no use does not stop the review, whose findings still reach the log.
    access: 'read',
    scan: scannerFor(resolveSettings(inputs), env),
    forge: () => target.forge,
    fetchChange: () => (change ??= fetchChange(repository, target, inputs, env)),
    connectServices: settings => ({ ...servicesFor(settings, env), signal: (signal ??= cancellation()), onRetry }),
    readShards: (locations, head) => mergeShardReports(locations, process.cwd(), head),
    onProgress,
    onAnswer: text => log(`Answered a comment: ${clip(text, MAX_LOGGED_ANSWER)}`),
    onReport: (report, settings) => writeResultFiles(settings, report),
  }
  return (leadsToPost ? reviewWithPendingComments(job, log) : reviewPullRequest(job)).finally(stop)
}

/** A review by an account that is not trusted would be repeated. A person is asked first, but a job must go on. */
async function checkOtherReviewer(
  { forge, pullRequest }: PullRequestTarget,
  { post, postedBy }: Flags,
  name: string,
  env: NodeJS.ProcessEnv,
): Promise<void> {
  if (postedBy) return
  const comments = await forge.comments(pullRequest.number).catch(fallbackOn(NO_ACCESS, []))
  const login = untrustedReviewer(comments, name)?.login
  if (!login) return
  const advice = `${login} has posted what looks like Plumbline's review, whose findings and dismissals do not count here. If Plumbline posts as that account, pass --posted-by ${login}.`
  if (post && !isInCi(env) && (await forge.canWrite(login)))
    throw new UsageError(`${advice} To post a second review, pass --posted-by with your own login.`)
  log(advice)
}

function reportPosting(
  { published, postingError }: PullRequestOutcome,
  { server, token, pipeline }: PullRequestTarget,
): void {
  for (const problem of published?.problems ?? [])
    log(`Some comments could not be posted, but the summary has every finding. ${problem}`)
  if (published)
    log(
      published.superseded
        ? 'A newer run has posted its review already, so this review was not posted.'
        : 'The review is posted.',
    )
  if (!postingError) return
  if (!token && pipeline?.runsInFork) return log('The review was not posted, because this fork has no token.')
  log(`error: The review could not be posted. ${messageOf(withTokenAdvice(postingError, server))}`)
  process.exitCode ||= EXIT.incomplete
}

/** Reviews the pull request that `--pr` or the pipeline names, and with `--post` publishes the review there. */
export async function reviewOnForge(flags: Flags, given: Partial<Settings>, env: NodeJS.ProcessEnv): Promise<void> {
  if (flags.output) writeOutput(flags.output)
  checkResultFilesWritable(resolveSettings(given))
  const { pr } = given
  const target = await (pr && (flags.remote || pr !== Number(env.CI_MERGE_REQUEST_IID))
    ? targetInClone(pr, flags, env)
    : targetInPipeline(flags, env))
  await checkOtherReviewer(target, flags, given.name ?? DEFAULT_NAME, env)
  const outcome = await withRepository(flags.repo, env, { ...target.checkout, fetchAside: true }, async repository => ({
    root: repository.root,
    ...(await review(repository, target, { ...given, 'dry-run': !flags.post || !!given['dry-run'] }, env)),
  }))
  const { root, report, settings } = outcome
  const keepsReport = !hasCiVariable(env) && !settings.shard
  if (keepsReport) saveLastReview(root, storeFor(env), report)
  const logsFindings = !!flags.output && !!(flags.post || target.pipeline)
  outputReport(report, { ...flags, repo: keepsReport ? root : undefined, logsFindings }, settings, env)
  reportPosting(outcome, target)
}
