import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { checkout } from './github/checkout.ts'
import type { PullRequestOptions } from './github/records.ts'
import { startGitHub } from './github/server.ts'
import type { SiteOptions } from './github/site.ts'
import { type Script, startModelServer } from './model-server.ts'
import { type Files, TestRepo } from './repo.ts'
import { type ActionOptions, runAction } from './run.ts'
import { honestReviewer } from './scripted-reviewer.ts'

export interface ScenarioOptions {
  base?: Files
  head: Files
  script?: Script
  site?: Omit<SiteOptions, 'repo'>
  pull?: Partial<PullRequestOptions>
}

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

export const API_KEY = ['scene', 'key', '0123456789'].join('-')

/** A pull request from `feature` into `main`, with a loopback GitHub and model. It needs no test runner: `close()` it. */
export async function startScenario({
  base = { 'README.md': 'A shop.\n' },
  head,
  script,
  site,
  pull,
}: ScenarioOptions) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-scene-')))
  const repo = new TestRepo(path.join(folder, 'origin'))
  repo.commit(base, 'Start')
  repo.git('checkout', '-q', '-b', 'feature')
  repo.commit(head)
  const github = await startGitHub({ repo, ...site })
  const scenario = {
    folder,
    repo,
    github,
    pull: github.openPullRequest({ head: 'feature', ...pull }),
    script: script ?? honestReviewer,
    model: await startModelServer(request => scenario.script(request), { apiKey: API_KEY }),
    push(files: Files) {
      repo.commit(files)
      scenario.pull.sync()
    },
    /** Runs the Action in a fresh shallow checkout. */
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
        inputs: {
          model: 'm',
          'base-url': scenario.model.url,
          'api-key': API_KEY,
          'github-token': github.token,
          ...inputs,
        },
        env: { ...github.env, GITHUB_REF: ref ?? usual, GITHUB_SHA: checkedOut.git('rev-parse', 'HEAD'), ...env },
        onSpawn,
      })
    },
    async close() {
      await Promise.all([github.close(), scenario.model.close()])
      fs.rmSync(folder, { recursive: true, force: true })
    },
  }
  return scenario
}
