import { UsageError } from '../domain/errors.ts'

export const isCi = ({ CI }: NodeJS.ProcessEnv): boolean => !!CI && !/^(false|0)$/i.test(CI)

/** A fresh checkout has no uncommitted work, so a job that names no change would pass without reviewing anything. */
export function refuseUnnamedChange(env: NodeJS.ProcessEnv): void {
  // Azure Pipelines and TeamCity do not set `CI`.
  if (!isCi(env) && !env.TF_BUILD && !env.TEAMCITY_VERSION) return
  throw new UsageError(
    'This CI run names no change, and none was found, so nothing was reviewed. Pass --pr N or --from REF, or on GitLab run the job in a merge request pipeline.',
  )
}
