import { misplacedSettingsNotes } from '../../config/misplaced-settings.ts'
import { settingsPaths } from '../../config/settings-file.ts'
import { readInstructionFiles } from '../../dispatch/rules/instruction-files.ts'
import { linkReader } from '../../domain/links.ts'
import { isSecretLike } from '../../domain/paths.ts'
import type { Snapshot } from '../../domain/repository.ts'
import { importCodeRabbit } from './coderabbit.ts'
import { findGitLabJob } from './find-gitlab-job.ts'
import { findPlumblineSteps } from './find-workflow.ts'
import { WORKFLOW_PATH } from './github-workflow.ts'
import { GITLAB_CI_PATH, GITLAB_JOB_PATH } from './gitlab-job.ts'

export const FORGES = ['github', 'gitlab'] as const
export type ForgeName = (typeof FORGES)[number]

/** What a repository has already. */
export interface Survey {
  /** Undefined if neither the remote nor the files tell. */
  forge: ForgeName | undefined
  /** For each forge, the file that runs Plumbline, or that has the name which `init` would write. */
  job: Record<ForgeName, string | undefined>
  /** The text of GitLab's CI file. */
  pipeline: string | undefined
  settings: { path: string; text: string } | undefined
  instructionFiles: string[]
  imported: Awaited<ReturnType<typeof importCodeRabbit>>
  notes: string[]
}

function forgeOf(host: string | undefined, paths: string[]): ForgeName | undefined {
  const named = host?.endsWith('.ghe.com') ? 'github' : FORGES.find(name => host?.includes(name))
  if (named) return named
  const [hasWorkflows, hasPipeline] = [
    paths.some(path => path.startsWith('.github/workflows/')),
    paths.includes(GITLAB_CI_PATH),
  ]
  if (hasWorkflows !== hasPipeline) return hasWorkflows ? 'github' : 'gitlab'
  return host ? undefined : 'github'
}

/** `host` is that of the repository's remote, if it has one. */
export async function surveyRepository(tree: Snapshot, host: string | undefined): Promise<Survey> {
  const paths = [...(await tree.paths()), ...((await tree.links?.paths()) ?? [])]
  const existing = (path: string): string | undefined => paths.find(each => each.toLowerCase() === path)
  const read = linkReader(tree, isSecretLike)
  const pipeline = paths.includes(GITLAB_CI_PATH) ? ((await read(GITLAB_CI_PATH)).text ?? '') : undefined
  const [settings] = await settingsPaths(tree)
  return {
    forge: forgeOf(host, paths),
    job: {
      github: (await findPlumblineSteps(tree))[0]?.path ?? existing(WORKFLOW_PATH),
      gitlab: pipeline?.includes('plumbline review')
        ? GITLAB_CI_PATH
        : ((await findGitLabJob(tree))?.path ?? existing(GITLAB_JOB_PATH)),
    },
    pipeline,
    settings: settings === undefined ? undefined : { path: settings, text: (await read(settings)).text ?? '' },
    instructionFiles: (await readInstructionFiles(tree, paths, read)).rules
      .map(rule => rule.source)
      .sort((a, b) => a.length - b.length),
    imported: await importCodeRabbit(tree),
    notes: await misplacedSettingsNotes(tree),
  }
}
