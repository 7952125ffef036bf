import * as core from '@actions/core'
import { VERSION } from '../assets.ts'
import { parseSettings, resolveSettings, type SettingName, type Settings, settingsFor } from '../config/settings.ts'
import { messageOf } from '../domain/errors.ts'
import { keepHeapSmall } from '../shell/heap.ts'
import { ownSecrets } from '../shell/wiring.ts'
import { actionContext, withActionDefaults } from './context.ts'
import { log, recordFailure } from './output.ts'
import { runAction } from './run.ts'

const { env } = process
keepHeapSmall()

function inputs(names: SettingName[]): Partial<Settings> {
  const values = Object.fromEntries(names.map(name => [name, core.getInput(name)]))
  return parseSettings(values, name => `The input \`${name}\``)
}

// Any text is valid for these, so even a run with a wrong input leaves its files where later steps expect them.
let given = withActionDefaults(inputs(['sarif-file', 'report-file']), env)
try {
  log(`Plumbline ${VERSION}`)
  given = withActionDefaults(inputs(settingsFor('action')), env)
  // Masking a placeholder such as "x" would blot out the whole log.
  for (const secret of ownSecrets(given)) if (secret.length >= 8) core.setSecret(secret)
  await runAction(actionContext(given, env))
} catch (error) {
  recordFailure(messageOf(error), resolveSettings(given), env)
}
