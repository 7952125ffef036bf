import type { Git } from '../adapters/git/git.ts'
import { UsageError } from '../domain/errors.ts'

export const hasCiVariable = ({ CI }: NodeJS.ProcessEnv): boolean => !!CI && !/^(false|0)$/i.test(CI)

/** Also true on Azure Pipelines, TeamCity and an older Jenkins, which do not set `CI`. */
export const isInCi = (env: NodeJS.ProcessEnv): boolean =>
  hasCiVariable(env) || !!(env.TF_BUILD || env.TEAMCITY_VERSION || (env.JENKINS_URL && env.BUILD_NUMBER))

const hasTrackedEdits = async (git: Git): Promise<boolean> =>
  !!(await git.text(['status', '--porcelain', '--untracked-files=no', '--ignore-submodules=dirty']))

/**
 * A job's checkout has no uncommitted work but the logs and artifacts of its steps, so a job that names no change would
 * pass without reviewing any code.
 */
export async function refuseUnnamedChange(git: Git, changedFiles: number, env: NodeJS.ProcessEnv): Promise<void> {
  if (!isInCi(env) || (changedFiles > 0 && (await hasTrackedEdits(git)))) return
  throw new UsageError(
    'This CI run names no change, and no tracked file has changed, so nothing was reviewed. Pass --pr N or --from REF, or on GitLab run the job in a merge request pipeline.',
  )
}
