import * as core from '@actions/core'
import { VERSION } from '../assets.ts'
import { parseSettings, resolveSettings, type SettingName, type Settings, settingsFor } from '../config/settings.ts'
import { messageOf } from '../domain/errors.ts'
import { keepHeapSmall, ownSecrets } from '../shell/wiring.ts'
import { readActionContext, withActionDefaults } from './context.ts'
import { log, reportFailure } from './output.ts'
import { runAction } from './run.ts'

const { env } = process
keepHeapSmall()

function readInputs(names: SettingName[]): Partial<Settings> {
  const values = Object.fromEntries(names.map(name => [name, core.getInput(name)]))
  return parseSettings(values, name => `The input \`${name}\``)
}

// These two inputs cannot be invalid and are read first, so that a run that fails on another input still writes its
// files where later steps expect them.
let inputs = withActionDefaults(readInputs(['sarif-file', 'report-file']), env)
try {
  log(`Plumbline ${VERSION}`)
  inputs = withActionDefaults(readInputs(settingsFor('action')), env)
  // A short value is probably a placeholder such as "x", and masking it would make the log unreadable.
  for (const secret of ownSecrets(inputs, env)) if (secret.length >= 8) core.setSecret(secret)
  await runAction(readActionContext(inputs, env))
} catch (error) {
  reportFailure(messageOf(error), resolveSettings(inputs), env)
}
