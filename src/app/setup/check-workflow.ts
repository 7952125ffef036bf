import { SETTINGS, settingsFor } from '../../config/settings.ts'
import { withKnownKeys } from '../../config/yaml.ts'
import { isRecord } from '../../domain/collections.ts'
import { type Check, failedCheck } from './check.ts'
import type { GitLabJob } from './find-gitlab-job.ts'
import type { PlumblineStep } from './find-workflow.ts'
import { GITLAB_CI_PATH } from './gitlab-job.ts'

const subject = 'workflow'
const REPLACE_OWNER = "Replace OWNER with the account that has Plumbline's repository."
const GRANT = 'Add `pull-requests: write` under `permissions`, so that the review can be posted.'

/** GitHub only warns of an input that an Action lacks, so a misspelt cap or gate would have no effect. */
function checkInputNames({ path, inputs }: PlumblineStep): Check[] {
  const known: string[] = settingsFor('action')
  const advice = (key: string): string | undefined =>
    Object.hasOwn(SETTINGS, key) ? 'It belongs in .github/plumbline.yml.' : undefined
  return Object.keys(inputs)
    .filter(name => !known.includes(name.toLowerCase()))
    .map(name => {
      try {
        const [spelling] = Object.keys(withKnownKeys(path, { [name]: '' }, known, advice))
        return { subject, result: 'failed', text: `${path} has the unknown key "${name}". Write it as "${spelling}".` }
      } catch (error) {
        return failedCheck(subject, error)
      }
    })
}

function checkCredential({ path, inputs }: PlumblineStep): Check[] {
  if (['api-key', 'auth', 'headers', 'reports'].some(name => inputs[name])) return []
  const text = `${path} gives the model no key. Unless the server needs none, add \`api-key: \${{ secrets.MODEL_API_KEY }}\`.`
  return [{ subject, result: inputs['base-url'] ? 'note' : 'failed', text }]
}

function checkPermissions({ path, inputs, permissions }: PlumblineStep): Check[] {
  const postsWithJobToken = !['github-token', 'dry-run', 'shard'].some(name => inputs[name])
  const mayPost = isRecord(permissions) ? permissions['pull-requests'] === 'write' : permissions === 'write-all'
  if (mayPost || !postsWithJobToken) return []
  return permissions === undefined
    ? [{ subject, result: 'note', text: `${path} relies on the repository's default permissions. ${GRANT}` }]
    : [{ subject, result: 'failed', text: `${path} does not let the job comment. ${GRANT}` }]
}

/** Finds the mistakes in a workflow that would show only once it runs, or never. */
export function checkWorkflow(step: PlumblineStep): Check[] {
  const placeholder: Check = {
    subject,
    result: 'failed',
    text: `${step.path} uses ${step.uses}. ${REPLACE_OWNER}`,
  }
  return [
    ...(step.uses.startsWith('OWNER/') ? [placeholder] : []),
    ...checkInputNames(step),
    ...checkCredential(step),
    ...checkPermissions(step),
  ]
}

/** `pipeline` is the text of the project's own CI file. */
export function checkGitLabJob({ path, script }: GitLabJob, pipeline = ''): Check[] {
  const checks: Check[] = []
  if (script.includes('/OWNER/'))
    checks.push({ subject, result: 'failed', text: `${path} installs from OWNER. ${REPLACE_OWNER}` })
  if (path !== GITLAB_CI_PATH && !pipeline.includes(path)) {
    const text = `${GITLAB_CI_PATH} does not name ${path}. Unless it is included some other way, add it under \`include\`.`
    checks.push({ subject, result: 'note', text })
  }
  const text = "GITLAB_TOKEN, the project's CI/CD variables, and the job's `rules` and `extends` are not checked."
  return [...checks, { subject, result: 'note', text }]
}
