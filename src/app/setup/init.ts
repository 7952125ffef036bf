import { stringify } from 'yaml'
import { UsageError } from '../../domain/errors.ts'
import type { TextFile } from '../../domain/rule.ts'
import { listFirst } from '../../report/text.ts'
import { gitHubCredentialSteps, gitHubWorkflow, WORKFLOW_PATH } from './github-workflow.ts'
import { GITLAB_CI_PATH, GITLAB_CREDENTIAL_STEP, GITLAB_JOB_PATH, gitLabJob, includeSteps } from './gitlab-job.ts'
import { type Ask, askWord, AWS_REGION, chooseConnection, type ModelConnection, type Login } from './providers.ts'
import { type ForgeName, FORGES, type Survey } from './survey.ts'

export interface InitRequest {
  survey: Survey
  /** The host of the repository's remote. */
  host: string | undefined
  template: (name: 'github-workflow.yml' | 'gitlab-ci.yml') => string
  /** Plumbline's own `owner/name@ref`, if the installation tells. */
  installedFrom: string | undefined
  given: Partial<Record<'forge' | 'action' | 'runsOn' | 'baseUrl' | 'contextWindow', string>>
  ask: Ask
  /** Throws if no request could be sent with these. */
  checkConnection(connection: ModelConnection): void
}

export interface InitPlan {
  forge: ForgeName
  files: TextFile[]
  /** Files that do the job of one that would have been written. */
  kept: string[]
  notes: string[]
  /** What the user has to do before committing. Lines after a step's first are to be copied. */
  steps: string[]
}

/** It sets nothing, because even a usual value would replace the defaults that differ, such as the hook's `fail-on`. */
const SETTINGS_FILE = `# Plumbline's settings. A pull request is reviewed with those of its base branch, and the workflow's inputs win.
# To use one of these, remove the # before it.

# fail-on: high # fail the check while a high or critical finding is open
# max-cost: 5 # spend at most five dollars on a pull request
# min-severity: high # fold milder findings into the summary
# effort: fast # cost less, and look nothing up
`
const OTHER_JOBS_NOTE =
  'Jobs without rules for merge requests do not run in the pipeline that this job starts. Give yours such rules, or "Pipelines must succeed" will judge by the review alone.'
const MAX_LISTED = 5
/** People with two accounts give github.com an SSH alias such as github.com-work. */
const PUBLIC_GITHUB = /^github\.com($|-)|\.ghe\.com$/
/** A GitLab job can install Plumbline from any git server. */
const MIRROR = /^https:\/\/[\w.:/-]+(#\w[\w./-]*)?$/
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/

const TERMINAL_LOGIN: Record<Login, string> = {
  key: 'PLUMBLINE_API_KEY=your-key plumbline doctor',
  aws: 'eval "$(aws configure export-credentials --format env)"\nplumbline doctor --auth aws',
  google: 'PLUMBLINE_API_KEY="$(gcloud auth print-access-token)" plumbline doctor',
}

function doctorStep({ login, baseUrl, protocol }: ModelConnection): string {
  // `doctor` reads the model and the window from the job, but never the address.
  const command = [TERMINAL_LOGIN[login], baseUrl && `--base-url '${baseUrl}'`, protocol && `--protocol ${protocol}`]
  return `Check the set-up:\n${command.filter(Boolean).join(' ')}`
}

async function chooseAction({ ask, given, installedFrom }: InitRequest): Promise<string> {
  if (installedFrom && !given.action) return installedFrom
  const question = "Give Plumbline's own repository on GitHub, like OWNER/plumbline or OWNER/plumbline@TAG"
  const action = await askWord(ask, /^(?!OWNER\/)\w[\w-]*\/[\w.-]+(@\w[\w./-]*)?$/, 'action', question)
  return action.includes('@') ? action : `${action}@main`
}

type Job = Pick<InitPlan, 'files' | 'notes' | 'steps'>

async function gitHubJob(request: InitRequest, connection: ModelConnection): Promise<Job> {
  const { ask, given, host = 'github.com', template } = request
  const { login, baseUrl } = connection
  const hostname = baseUrl ? new URL(baseUrl).hostname : ''
  const isOwnServer = !PUBLIC_GITHUB.test(host) && host.includes('.')
  const usualRunner = isOwnServer || LOOPBACK.test(hostname) ? 'self-hosted' : 'ubuntu-latest'
  const runsOn = given.runsOn ? await askWord(ask, /^\w[\w.-]*$/, 'runs-on', "Give a runner's label") : usualRunner
  const awsRegion =
    hostname.split('.').find(part => AWS_REGION.test(part)) ??
    (login === 'aws' ? await askWord(ask, AWS_REGION, 'region', 'Give the AWS region') : '')
  const action = await chooseAction(request)
  const why = isOwnServer ? `${host} is taken to be GitHub Enterprise Server` : 'the model is on this machine'
  return {
    files: [
      {
        path: WORKFLOW_PATH,
        text: gitHubWorkflow(template('github-workflow.yml'), { ...connection, action, runsOn, awsRegion }),
      },
    ],
    notes: runsOn === 'self-hosted' && !given.runsOn ? [`The job needs a self-hosted runner, because ${why}.`] : [],
    steps: [
      ...(isOwnServer ? [`Make ${action} available on ${host}, through GitHub Connect or as a copy.`] : []),
      ...gitHubCredentialSteps(login),
    ],
  }
}

async function gitLabPipeline(request: InitRequest, connection: ModelConnection): Promise<Job> {
  const { pipeline } = request.survey
  const source =
    MIRROR.exec(request.given.action ?? '')?.[0] ??
    `https://github.com/${(await chooseAction(request)).replace('@', '.git#')}`
  const text = gitLabJob(request.template('gitlab-ci.yml'), connection, source, pipeline)
  return {
    files: [{ path: pipeline === undefined ? GITLAB_CI_PATH : GITLAB_JOB_PATH, text }],
    notes: pipeline === undefined ? [] : [OTHER_JOBS_NOTE],
    steps: [...includeSteps(pipeline), GITLAB_CREDENTIAL_STEP],
  }
}

async function planJob(request: InitRequest, forge: ForgeName): Promise<Job> {
  const existing = request.survey.job[forge]
  if (existing) {
    const note = `The provider and the model stay as ${existing} has them. To choose others, edit it, or remove Plumbline's job and run this again.`
    const include = existing === GITLAB_JOB_PATH ? includeSteps(request.survey.pipeline) : []
    return { files: [], notes: [note], steps: [...include, 'Check the set-up:\nplumbline doctor'] }
  }
  const connection = await chooseConnection(request.ask, request.given, forge === 'github')
  request.checkConnection(connection)
  const job = await (forge === 'github' ? gitHubJob : gitLabPipeline)(request, connection)
  return { ...job, steps: [...job.steps, doctorStep(connection)] }
}

function planSettings({ settings, imported }: Survey): Job {
  const carried = Object.keys(imported?.settings ?? {}).length > 0 ? stringify(imported?.settings) : ''
  const added = carried && `\n# From ${imported?.source}\n${carried}`
  const isMissing = settings && !settings.text.includes(carried)
  return {
    files: [
      ...(settings ? [] : [{ path: '.github/plumbline.yml', text: SETTINGS_FILE + added }]),
      ...(imported?.rules ?? []),
    ],
    notes: imported?.notes.map(note => `${imported.source}: ${note}`) ?? [],
    steps: isMissing
      ? [`Merge these settings from ${imported?.source} into ${settings.path}:\n${carried.trimEnd()}`]
      : [],
  }
}

const instructionsNote = (files: string[]): string[] =>
  files.length > 0 ? [`Reviews will follow ${listFirst(files, MAX_LISTED)}.`] : []

function parseForge(answer: string): ForgeName {
  const forge = FORGES.find(name => name === answer.toLowerCase())
  if (!forge) throw new UsageError(`--forge must be ${FORGES.join(' or ')}.`)
  return forge
}

/** Decides what to write. Every question is asked and every answer checked before any file is touched. */
export async function planInit(request: InitRequest): Promise<InitPlan> {
  const { survey, given, ask, host } = request
  const question = `Say what ${host ?? 'the server'} runs: ${FORGES.join(' or ')}`
  const forge = (!given.forge && survey.forge) || (await ask('forge', question, parseForge))
  const [job, settings] = [await planJob(request, forge), planSettings(survey)]
  return {
    forge,
    files: [...job.files, ...settings.files],
    kept: [survey.job[forge], survey.settings?.path].flatMap(path => path ?? []),
    notes: [...job.notes, ...instructionsNote(survey.instructionFiles), ...survey.notes, ...settings.notes],
    steps: [...settings.steps, ...job.steps],
  }
}
