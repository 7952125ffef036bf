import type { Command } from 'commander'
import { type Settings, settingsFor } from '../../config/settings.ts'
import { UsageError } from '../../domain/errors.ts'
import { addForgeFlags, type ForgeFlags } from '../forge/open-forge.ts'
import { addSettingFlags, givenSettings } from '../options.ts'

/** The flags that ask for a review of what is in the clone. */
const LOCAL_FLAGS = ['from', 'to', 'staged', 'base', 'all', 'findings']
const OWN_SETTINGS = settingsFor('pull-request')

export interface PullRequestFlags extends ForgeFlags {
  post?: boolean | undefined
}

export const addPullRequestFlags = (command: Command): Command =>
  addForgeFlags(
    addSettingFlags(command, OWN_SETTINGS).option(
      '--post',
      'Publish the review on the pull or merge request, as the Action does.',
    ),
  )

/** The settings for a review of a pull request. Undefined if neither the flags nor the pipeline ask for one. */
export function pullRequestSettings(command: Command, env: NodeJS.ProcessEnv): Partial<Settings> | undefined {
  const isGiven = (flag: string): boolean =>
    command.options.some(
      option => option.name() === flag && command.getOptionValue(option.attributeName()) !== undefined,
    )
  const local = LOCAL_FLAGS.find(isGiven)
  const own = ['post', ...OWN_SETTINGS, 'remote', 'posted-by'].find(isGiven)
  if (local && own)
    throw new UsageError(
      `--${own} is for a pull request, and cannot be combined with --${local}. Leave out one of them.`,
    )
  const given = givenSettings(command, env, [...settingsFor('command'), ...OWN_SETTINGS])
  if (!local && (given.pr || env.CI_MERGE_REQUEST_IID))
    return command.getOptionValue('cache') === false ? { ...given, incremental: false } : given
  if (own)
    throw new UsageError(
      `--${own} needs a pull request's number. Pass it as --pr N, or run in a GitLab merge request pipeline.`,
    )
  return undefined
}
