import type { Command } from 'commander'
import { connectModel } from '../../adapters/models/connect.ts'
import { statedWindow } from '../../adapters/models/window.ts'
import { unknownPriceAdvice } from '../../app/cost-limit.ts'
import { checkModel } from '../../app/setup/check-model.ts'
import { checkRepository } from '../../app/setup/check-repository.ts'
import { type Check, failedCheck } from '../../app/setup/check.ts'
import { resolveSettings, type SettingName, type Settings } from '../../config/settings.ts'
import { isEmbedded } from '../../domain/model.ts'
import { EXIT } from '../../report/merge-gate.ts'
import { safeLine } from '../../report/sanitize.ts'
import { pricesFor } from '../../shell/prices.ts'
import { modelOptions } from '../../shell/wiring.ts'
import { addSettingFlags, givenSettings, repoFlag } from '../options.ts'
import { withWorkingSnapshot } from '../repository.ts'

const FLAGS: SettingName[] = [
  'model',
  'models',
  'api-key',
  'auth',
  'base-url',
  'protocol',
  'headers',
  'extra-body',
  'effort',
  'reasoning',
  'context-window',
  'request-timeout',
  'price',
]

async function* checkNamedModel(name: string, settings: Settings, env: NodeJS.ProcessEnv): AsyncGenerator<Check> {
  const subject = 'key and model'
  if (isEmbedded(name)) {
    return yield { subject, result: 'note', text: `Not checked: ${name} runs inside the command, and needs no key.` }
  }
  try {
    const options = modelOptions(name, settings, env)
    yield* checkModel({ name, model: connectModel(options), statedWindow: is => statedWindow(options, is) }, settings)
  } catch (error) {
    yield failedCheck(subject, error)
  }
}

async function* allChecks(repo: string, given: Partial<Settings>, env: NodeJS.ProcessEnv): AsyncGenerator<Check> {
  const { checks, settings } = await withWorkingSnapshot(repo, env, async (tree, { git, root }) => {
    const opened: Check = { subject: 'git', result: 'ok', text: `${await git.text(['--version'])} opened ${root}.` }
    const found = await checkRepository(tree, given)
    return { ...found, checks: [opened, ...found.checks] }
  }).catch((error: unknown) => ({ checks: [failedCheck('git', error)], settings: resolveSettings(given) }))
  yield* checks
  if (!settings) return yield { subject: 'key and model', result: 'note', text: 'Not checked until that is fixed.' }
  for (const name of new Set([settings.model ?? '', ...Object.values(settings.models ?? {})])) {
    yield* checkNamedModel(name, settings, env)
  }
  const advice = settings.model && (await unknownPriceAdvice(pricesFor(settings), settings))
  if (advice) yield { subject: 'settings', result: settings['max-cost'] ? 'failed' : 'note', text: advice }
}

export function addDoctorCommand(program: Command, env: NodeJS.ProcessEnv): void {
  const command = program
    .command('doctor')
    .description('Check git, the settings, the key and the model, with one or two small requests.')
    .addOption(repoFlag())
    .addHelpText('after', '\nExit codes: 0 no check failed, 1 a check failed, 2 bad usage.')
  addSettingFlags(command, FLAGS).action(async ({ repo }: { repo: string }) => {
    for await (const { subject, result, text } of allChecks(repo, givenSettings(command, env), env)) {
      console.log(`${result.padEnd(8)}${subject.padEnd(16)}${safeLine(text)}`)
      if (result === 'failed') process.exitCode = EXIT.failOn
    }
  })
}
