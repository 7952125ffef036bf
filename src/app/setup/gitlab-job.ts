import { isScalar, isSeq, parseDocument } from 'yaml'
import { scalar } from './github-workflow.ts'
import type { ModelConnection } from './providers.ts'

export const GITLAB_CI_PATH = '.gitlab-ci.yml'
/** Where the job goes if the project has a pipeline already. */
export const GITLAB_JOB_PATH = '.gitlab/plumbline.gitlab-ci.yml'

export const GITLAB_CREDENTIAL_STEP = [
  'Under Settings > CI/CD > Variables, add these, masked but not protected:',
  "PLUMBLINE_API_KEY  the provider's key, if it needs one",
  'GITLAB_TOKEN       a project access token with the scope api and the role Reporter',
].join('\n')

export const includeSteps = (pipeline: string | undefined): string[] =>
  pipeline === undefined || pipeline.includes(GITLAB_JOB_PATH)
    ? []
    : [
        `Add the job to ${GITLAB_CI_PATH}, in its \`include\` list if it has one:\ninclude:\n  - local: ${GITLAB_JOB_PATH}`,
      ]

/** GitLab refuses a whole pipeline in which a job names a stage that is not listed. */
function stageIn(pipeline: string): string {
  const stages: unknown = parseDocument(pipeline).get('stages')
  const names = isSeq(stages) ? stages.items.flatMap(item => (isScalar(item) ? String(item.value) : [])) : []
  return names.includes('test') ? 'test' : (names.find(name => !name.startsWith('.')) ?? 'test')
}

/** Fills in the manual's job. `source` is the git address that npm installs, and `pipeline` the project's own CI file. */
export function gitLabJob(template: string, connection: ModelConnection, source: string, pipeline = ''): string {
  const { model, baseUrl, protocol, contextWindow } = connection
  const flags = [protocol && `--protocol ${protocol}`, contextWindow && `--context-window ${contextWindow}`]
  const address = baseUrl ? `\n    PLUMBLINE_BASE_URL: ${scalar(baseUrl)}` : ''
  return template
    .replace('https://github.com/OWNER/plumbline.git#main', source)
    .replace('stage: test', () => `stage: ${scalar(stageIn(pipeline))}`)
    .replace(/PLUMBLINE_MODEL: .*/, `PLUMBLINE_MODEL: ${scalar(model)}${address}`)
    .replace('plumbline review --post', ['$&', ...flags].filter(Boolean).join(' '))
}
