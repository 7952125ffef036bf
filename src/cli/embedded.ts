import { displayOn } from '../adapters/embedded/display.ts'
import { hostOf } from '../adapters/embedded/host.ts'
import { localModel } from '../adapters/embedded/model.ts'
import type { Settings } from '../config/settings.ts'
import { getOrCreate } from '../domain/collections.ts'
import { UsageError } from '../domain/errors.ts'
import type { Model } from '../domain/model.ts'
import { safeLine } from '../report/sanitize.ts'

/** Roles that name the same model share one loaded copy, to save memory. */
const loaded = new Map<string, Model>()

export function connectEmbedded(name: string, settings: Settings, env: NodeJS.ProcessEnv): Model {
  if (settings['base-url']) {
    throw new UsageError(
      `\`${name}\` runs inside this command, but \`base-url\` or PLUMBLINE_BASE_URL names a server. Unset that, or give the server's model another name.`,
    )
  }
  const [window, display] = [settings['context-window'], displayOn(process.stderr, safeLine)]
  return getOrCreate(loaded, `${window} ${name}`, () => localModel(name, window, hostOf(env, display)))
}
