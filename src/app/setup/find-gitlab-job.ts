import { parseAllDocuments } from 'yaml'
import { isRecord } from '../../domain/collections.ts'
import type { Snapshot } from '../../domain/repository.ts'
import type { CiJob } from './find-workflow.ts'
import { GITLAB_CI_PATH } from './gitlab-job.ts'

const INCLUDED_PATH = /^\.gitlab\/.*\.ya?ml$/
const COMMAND = /\bplumbline review\b(?:\\\n|.)*/
const FLAG = /--([a-z-]+)[= ]+(?:'([^']*)'|"([^"]*)"|([^\s\\-]\S*))/g

export interface GitLabJob extends CiJob {
  /** The job's `before_script` and `script`. */
  script: string
}

const linesOf = (script: unknown): string[] => [script].flat(10).filter(line => typeof line === 'string')

function fromVariables(variables: unknown): [string, unknown][] {
  return Object.entries(isRecord(variables) ? variables : {}).flatMap(([key, value]) => {
    const name = /^PLUMBLINE_(\w+)$/.exec(key)?.[1]?.toLowerCase().replaceAll('_', '-')
    return name ? [[name, isRecord(value) ? value.value : value]] : []
  })
}

/** GitLab has tags of its own, such as `!reference`, and allows a header document. It checks the syntax itself. */
function readPipeline(text: string): Record<string, unknown> {
  try {
    const pipeline: unknown = parseAllDocuments(text, { merge: true, logLevel: 'silent' }).at(-1)?.toJS()
    return isRecord(pipeline) ? pipeline : {}
  } catch {
    return {}
  }
}

/** Finds the first job that runs `plumbline review`, with the settings that its own variables and flags give. */
export async function findGitLabJob(snapshot: Snapshot): Promise<GitLabJob | undefined> {
  for (const path of (await snapshot.paths()).filter(each => each === GITLAB_CI_PATH || INCLUDED_PATH.test(each))) {
    const pipeline = readPipeline((await snapshot.read(path)) ?? '')
    for (const job of Object.values(pipeline).filter(isRecord)) {
      const script = linesOf([job.before_script, job.script]).join('\n')
      const command = COMMAND.exec(script)?.[0]
      if (!command) continue
      const flags = [...command.matchAll(FLAG)].map(([, name = '', ...value]) => [name, value.join('')] as const)
      const inputs = Object.fromEntries([
        ...fromVariables(pipeline.variables),
        ...fromVariables(job.variables),
        ...flags,
      ])
      return { path, inputs, script }
    }
  }
  return undefined
}
