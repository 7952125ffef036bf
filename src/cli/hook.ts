import type { Command } from 'commander'
import { z } from 'zod'
import { withMergedFiles } from '../adapters/git/local-work.ts'
import { createSyntax } from '../adapters/syntax/tree-sitter.ts'
import { withQuickFailure } from '../agent/quick-failure.ts'
import { gateCommit } from '../app/gate-commit.ts'
import { readSettingsFile } from '../config/settings-file.ts'
import { type Settings, settingsFor } from '../config/settings.ts'
import { count } from '../config/values.ts'
import { UsageError } from '../domain/errors.ts'
import { isEmbedded, type Model, ModelError } from '../domain/model.ts'
import { cancellation, modelFor, modelOptions } from '../shell/wiring.ts'
import { type LocalChangeSource, planLocally, withLocalChange } from './local/change.ts'
import { reviewLocally } from './local/review.ts'
import { addSettingFlags, checkedFlags, givenSettings, log, repoFlag } from './options.ts'
import { progressDisplay } from './progress.ts'
import { printReport } from './report-output.ts'

/** These override the settings file, whose values are meant for a pull request, where nobody waits. A flag still wins. */
const HOOK_SETTINGS = { effort: 'fast', 'fail-on-incomplete': false } as const
const DEFAULT_FAIL_ON = 'high'
const NOT_FOR_A_HOOK = ['base', 'shard', 'dry-run']

/** Without a usable model the review still runs, because code alone finds secrets. */
function modelForHook(
  settings: Settings,
  env: NodeJS.ProcessEnv,
  seconds: number,
): { model: Model & { hasAnswered?: () => boolean }; settings: Settings } {
  async function checkServer(): Promise<void> {
    const { silentServer } = await import('../adapters/models/reachability.ts')
    const host = await silentServer(modelOptions(settings.model ?? '', settings, env), env, Math.ceil(seconds * 1000))
    const advice = 'Check the network and `base-url`, or raise --connect-timeout.'
    if (host) throw new ModelError('setup', `${host} did not answer within ${seconds} s. ${advice}`)
  }
  try {
    const model = modelFor(settings, env)
    return { model: isEmbedded(settings.model) ? model : withQuickFailure(model, checkServer), settings }
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
    const complete = (): Promise<never> => Promise.reject(new ModelError('setup', error.message))
    return { model: { complete }, settings: { ...settings, 'max-cost': undefined } }
  }
}

async function failOnOf({ repository, revisions }: LocalChangeSource): Promise<Settings['fail-on']> {
  return (await readSettingsFile(repository.snapshot(revisions.trusted)))['fail-on'] ?? DEFAULT_FAIL_ON
}

export function addHookCommand(program: Command, env: NodeJS.ProcessEnv): void {
  const command = program
    .command('hook')
    .description('Review what is staged, as a pre-commit hook. Only warns if the model cannot be reached.')
    .addOption(repoFlag())
    .option('--connect-timeout <seconds>', "How long the model's server may take to show that it is there.", '3')
  const names = settingsFor('command').filter(name => !NOT_FOR_A_HOOK.includes(name))
  addSettingFlags(command, names, { ...HOOK_SETTINGS, 'fail-on': DEFAULT_FAIL_ON }).action(
    ({ repo }: { repo: string }) => {
      const { connectTimeout } = checkedFlags(command, z.object({ connectTimeout: count(0.1, false) }))
      const given = { ...HOOK_SETTINGS, ...givenSettings(command, env) }
      return withLocalChange({ repo, staged: true }, given, env, async (staged, resolved) => {
        const base = await withMergedFiles(staged.repository, staged.revisions)
        if (base !== staged.revisions.base)
          log('The files that this merge takes whole from the other branch are not reviewed.')
        const source = { ...staged, revisions: { ...staged.revisions, base } }
        const failOn = given['fail-on'] ?? (await failOnOf(source))
        const { model, settings } = modelForHook({ ...resolved, 'fail-on': failOn }, env, connectTimeout)
        const plan = await planLocally(source, settings)
        if (plan.files.length === 0) return log('Nothing new is staged, so nothing was reviewed.')
        const { stop, onProgress, onRetry: logRetry } = progressDisplay()
        // Before the first answer, the retries are over in a moment, and the report gives their error.
        const onRetry = (line: string): void => {
          if (model.hasAnswered?.() ?? true) logRetry(line)
        }
        const options = { model, syntax: createSyntax(), onProgress, onRetry, signal: cancellation() }
        const report = await reviewLocally(source, plan, settings, env, options).finally(stop)
        printReport(report, { format: 'text', repo }, settings, env)
        const { code, message } = gateCommit(report, settings)
        if (message) log(message)
        process.exitCode = code
      })
    },
  )
}
