import { onTestFinished } from 'vitest'
import { openRepository } from '../../src/adapters/git/repository.ts'
import { connectGitHub } from '../../src/adapters/github/forge.ts'
import { githubMarkup } from '../../src/adapters/github/markup.ts'
import { connectGitLab } from '../../src/adapters/gitlab/forge.ts'
import { gitlabMarkup } from '../../src/adapters/gitlab/markup.ts'
import type { PullRequestJob } from '../../src/app/pull-request/pull-request-job.ts'
import { reviewPullRequest } from '../../src/app/pull-request/review-pull-request.ts'
import { resolveSettings, type Settings } from '../../src/config/settings.ts'
import { getOrCreate } from '../../src/domain/collections.ts'
import type { Report } from '../../src/domain/report.ts'
import { failureOf } from '../../src/report/merge-gate.ts'
import { servicesFor, scannerFor } from '../../src/shell/wiring.ts'
import { type Files, GIT_ENV } from '../support/repo.ts'
import { scenarioFor } from '../support/scenario-fixture.ts'
import { API_KEY, type ScenarioOptions } from '../support/scenario.ts'
import { rememberedRepository } from './remembered-repository.ts'
import { rewordingReviewer } from './rewording-reviewer.ts'
import { shownOn } from './visible-comments.ts'

interface RunOptions extends Partial<Pick<PullRequestJob, 'access' | 'forge' | 'trigger' | 'onReport' | 'readShards'>> {
  head?: string
  startedAt?: number
  run?: number
}

/** A scene in which the use case of the Action and of `--post` runs in this process. `mia` has write access. */
export async function inProcessScenario(options: ScenarioOptions) {
  let [round, clock] = [0, 0]
  const reviewer: NonNullable<ScenarioOptions['script']> = request => rewordingReviewer(request, round)
  const scenario = await scenarioFor({ script: reviewer, ...options })
  const { site, github, pull, repo } = scenario
  site.writers.add('mia')
  const opened = await openRepository(repo.dir, GIT_ENV)
  onTestFinished(() => opened.close())
  const repository = rememberedRepository(opened)
  const [url, account] = [`${site.url}/${site.repository}`, { token: site.token, repository: site.repository }]
  const connect = () =>
    github
      ? connectGitHub({ ...account, apiUrl: github.env.GITHUB_API_URL, graphqlUrl: github.env.GITHUB_GRAPHQL_URL })
      : connectGitLab({ ...account, serverUrl: site.url, env: {} })
  const markup = github ? githubMarkup(url) : gitlabMarkup(url)
  const mergeBases = new Map<string, string>()
  const mergeBase = (main: string, head: string) =>
    getOrCreate(mergeBases, main + head, () => repo.git('merge-base', main, head))

  async function start(own: Partial<Settings> = {}, options: RunOptions = {}) {
    const { head = pull.headSha, startedAt = ++clock, run = startedAt, ...job } = options
    const given = { model: 'm', 'base-url': scenario.model.url, 'api-key': API_KEY, ...own }
    const [settings, forge] = [resolveSettings(given), connect()]
    const source = {
      repository,
      revisions: { base: mergeBase(repo.tip('main'), head), head, trusted: pull.baseSha },
      intent: { title: pull.title, description: '', issues: site.issues.map(issue => issue.body).join('\n') },
      externalRules: { adHoc: [], global: [], builtIn: [] },
      scan: scannerFor(settings, {}),
    }
    const outcome = await reviewPullRequest({
      pullRequest: { ...(await forge.pullRequest(pull.number)), headSha: head },
      trigger: 'automatic',
      inputs: given,
      run: { startedAt, markup, runUrl: `${url}/runs/${run}` },
      access: 'write',
      scan: source.scan,
      forge: () => forge,
      fetchChange: async () => ({ settings, head, loadSource: async () => source }),
      connectServices: () => servicesFor(settings, {}),
      readShards: () => {
        throw new Error('This run was given no shards.')
      },
      ...job,
    })
    if (outcome.postingError) throw outcome.postingError
    return outcome
  }

  /** The report of a dry run. */
  const reviewed = async (given: Partial<Settings> = {}, head = pull.headSha) =>
    (await start({ ...given, 'dry-run': true }, { head })).report

  /** Publishes a report as the job that merges shards does. */
  const posted = async (report: Report, { name, ...stamp }: RunOptions & { name?: string } = {}) =>
    (await start({ name, reports: ['shards'] }, { ...stamp, readShards: () => report })).published!

  /** One whole run, after a push if there are files. The model's wording changes from run to run. */
  async function run(files?: Files, given: Partial<Settings> = {}) {
    if (files) scenario.push(files)
    const { report, published } = await start(given)
    round++
    const blocked = !!failureOf(report, { 'fail-on': 'medium', 'fail-on-incomplete': false })
    return { ...shownOn(pull), report, problems: published?.problems, blocked, requests: report.usage.requests }
  }
  return { scenario, site, github, pull, repo, connect, reviewer, start, reviewed, posted, run, reword: () => round++ }
}
