import type { CheckoutOptions } from '../../adapters/git/checkout.ts'
import type { FetchSources } from '../../adapters/git/remote-change.ts'
import type { Settings } from '../../config/settings.ts'
import type { PullRequest } from '../../domain/forge.ts'
import { type ForgeFlags, type OpenedForge, openForge, withTokenAdvice } from '../forge/open-forge.ts'
import { withRepository } from '../repository.ts'

/** A pull request to review, and how to reach its commits. */
export interface PullRequestTarget extends OpenedForge {
  pullRequest: PullRequest
  checkout: CheckoutOptions
  origin: FetchSources
  /** Set if the forge started this run for the pull request. */
  pipeline?: {
    url: string | undefined
    defaults: Partial<Settings>
    runsInFork: boolean
  }
}

/** Finds a pull request on the forge that a clone's remote names. */
export async function targetInClone(
  number: number,
  flags: ForgeFlags & { repo: string },
  env: NodeJS.ProcessEnv,
): Promise<PullRequestTarget> {
  const opened = await withRepository(flags.repo, env, {}, ({ git }) => openForge(git, env, flags))
  const { server, repository, token, forge } = opened
  const { serverUrl, gitUser: user } = server
  const pullRequest = await forge.pullRequest(number).catch((error: unknown) => {
    throw withTokenAdvice(error, server)
  })
  return {
    ...opened,
    pullRequest,
    checkout: { credentials: { serverUrl, user, token } },
    origin: {
      // The token may be good for the API alone, while the remote has a key of its own.
      sources: [`${serverUrl}/${repository}.git`, flags.remote ?? 'origin'],
      advice: "Check that the token may read the repository's contents.",
    },
  }
}
