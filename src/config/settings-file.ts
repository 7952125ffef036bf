import { UsageError } from '../domain/errors.ts'
import { linkReader } from '../domain/links.ts'
import { isSecretLike } from '../domain/paths.ts'
import type { Snapshot } from '../domain/repository.ts'
import { parseOverrides } from './overrides.ts'
import { parseSettings, SETTINGS, type Settings, settingsFor } from './settings.ts'
import { readMapping } from './yaml.ts'

export const SETTINGS_PATH = /^\.github\/plumbline\.ya?ml$/i

/** Reads a file that is known to exist. It is an error if the file is not text. */
export async function readText(snapshot: Snapshot, path: string): Promise<string> {
  const text = await snapshot.read(path)
  if (text === undefined) throw new UsageError(`${path} is not a UTF-8 text file. Save it as UTF-8.`)
  return text
}

/** The files and links that have the settings file's name. */
export const settingsPaths = async (snapshot: Snapshot): Promise<string[]> =>
  [...(await snapshot.paths()), ...((await snapshot.links?.paths()) ?? [])].filter(path => SETTINGS_PATH.test(path))

export async function readSettingsFile(snapshot: Snapshot): Promise<Partial<Settings>> {
  const links = (await snapshot.links?.paths()) ?? []
  const [path, second] = await settingsPaths(snapshot)
  if (path === undefined) return {}
  if (second) throw new UsageError(`Both ${path} and ${second} exist. Keep one of them.`)
  const text = links.includes(path)
    ? (await linkReader(snapshot, isSecretLike)(path)).text
    : await readText(snapshot, path)
  if (text === undefined)
    throw new UsageError(`${path} is a link that leads to no text file of the repository. Replace it with the file.`)
  const values = readMapping(path, text, settingsFor('file'), key =>
    Object.hasOwn(SETTINGS, key)
      ? 'It cannot be set from a file in the repository: give it as an input or a flag.'
      : undefined,
  )
  return parseSettings({ ...values, overrides: parseOverrides(values.overrides, path) }, name => `"${name}" in ${path}`)
}
