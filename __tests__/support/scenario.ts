import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { checkout } from './github/checkout.ts'
import type { PullRequestOptions } from './github/records.ts'
import { startGitHub } from './github/server.ts'
import type { SiteOptions } from './github/site.ts'
import { type JobOptions, runJob } from './gitlab/job.ts'
import { startGitLab } from './gitlab/server.ts'
import { type Script, startModelServer } from './model-server.ts'
import { type Files, TestRepo } from './repo.ts'
import { type ActionOptions, runAction } from './run.ts'
import { honestReviewer } from './scripted-reviewer.ts'

export const FORGES = ['github', 'gitlab'] as const
export type ForgeName = (typeof FORGES)[number]

export interface ScenarioOptions {
  /** GitHub by default. */
  forge?: ForgeName
  /** Runs the command on GitLab. By default, the built one. */
  command?: JobOptions['command']
  base?: Files
  head: Files
  script?: Script
  site?: Omit<SiteOptions, 'repo'>
  pull?: Partial<PullRequestOptions>
}

/** On GitLab every run is a merge request pipeline, so the event and the options of the checkout are not used. */
export interface ScenarioRun extends Partial<
  Pick<ActionOptions, 'eventName' | 'event' | 'inputs' | 'env' | 'onSpawn'>
> {
  /** What is checked out. By default, what actions/checkout takes for the event. */
  ref?: string
  persistCredentials?: boolean
  sparse?: string
  /** The steps between the checkout and the Action. */
  prepare?: (workspace: TestRepo) => void
}

/** So that a scenario makes the same commits each time. */
const FIXED_DATES = { GIT_AUTHOR_DATE: '2026-01-01T00:00:00Z', GIT_COMMITTER_DATE: '2026-01-01T00:00:00Z' }

export const API_KEY = ['scene', 'key', '0123456789'].join('-')

/** A pull request from `feature` into `main`, with a loopback forge and model. It needs no test runner: `close()` it. */
export async function startScenario({
  forge = 'github',
  command,
  base = { 'README.md': 'A shop.\n' },
  head,
  script,
  site: siteOptions,
  pull,
}: ScenarioOptions) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-scene-')))
  const repo = new TestRepo(path.join(folder, 'origin'), FIXED_DATES)
  repo.commit(base, 'Start')
  repo.git('checkout', '-q', '-b', 'feature')
  repo.commit(head)
  const github = forge === 'github' ? await startGitHub({ repo, ...siteOptions }) : undefined
  const gitlab = github ? undefined : await startGitLab({ repo, ...siteOptions })
  const site = github ?? gitlab!
  const scenario = {
    folder,
    repo,
    /** Whichever forge it is. Only one of the next two is set. */
    site,
    github: github!,
    gitlab: gitlab!,
    pull: site.openPullRequest({ head: 'feature', ...pull }),
    script: script ?? honestReviewer,
    model: await startModelServer(request => scenario.script(request), { apiKey: API_KEY }),
    push(files: Files) {
      repo.commit(files)
      scenario.pull.sync()
    },
    /** Runs the Action, or on GitLab the command, in a fresh shallow checkout. */
    async run({
      eventName = 'pull_request',
      event,
      inputs,
      env,
      onSpawn,
      ref,
      persistCredentials,
      sparse,
      prepare,
    }: ScenarioRun = {}) {
      const temp = fs.mkdtempSync(path.join(folder, 'run-'))
      const workspace = `${temp}-workspace`
      const given = { model: 'm', 'base-url': scenario.model.url, 'api-key': API_KEY, ...inputs }
      if (!github)
        return runJob(gitlab!, scenario.pull, { workspace, temp, inputs: given, env, onSpawn, prepare, command })
      const usual = eventName.match(/^pull_request($|_review)/)
        ? `refs/pull/${scenario.pull.number}/merge`
        : 'refs/heads/main'
      const checkedOut = await checkout(github, workspace, ref ?? usual, { persistCredentials, sparse })
      prepare?.(checkedOut)
      return runAction({
        workspace,
        temp,
        eventName,
        event: event ?? scenario.pull.payload(),
        inputs: { 'github-token': github.token, ...given },
        env: { ...github.env, GITHUB_REF: ref ?? usual, GITHUB_SHA: checkedOut.git('rev-parse', 'HEAD'), ...env },
        onSpawn,
      })
    },
    async close() {
      await Promise.all([site.close(), scenario.model.close()])
      fs.rmSync(folder, { recursive: true, force: true })
    },
  }
  return scenario
}
