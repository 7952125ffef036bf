import { distance } from 'fastest-levenshtein'
import type { Snapshot } from '../domain/repository.ts'
import { SETTINGS_PATH, settingsPaths } from './settings-file.ts'
import { settingsFor } from './settings.ts'

const LIKELY_FOLDER = /^(\.?(github|gitlab|config|plumbline)\/((workflows|plumbline)\/)?)?(?<name>[^/]+)$/i
const LIKELY_ENDING = /(rc|[._-](config|settings))?(\.(ya?ml|json|toml|txt))*$/i
const CI_JOB = /^(jobs| +script):/m

function hasLikelyName(path: string): boolean {
  const name = LIKELY_FOLDER.exec(path)?.groups?.name
  if (!name || SETTINGS_PATH.test(path)) return false
  const stem = name.replace(LIKELY_ENDING, '').replace(/^\./, '').toLowerCase()
  return distance(stem, 'plumbline') <= 2 || (/plumbline\/[^/]+$/i.test(path) && /^(config|settings)$/.test(stem))
}

/** A report or a workflow may have the same name, so the text must set a setting at its top level. */
function holdsSettings(text = ''): boolean {
  const names = settingsFor('file').join('|').replaceAll('-', '[-_]')
  const isReport = /"findings"\s*:/.test(text)
  return new RegExp(`(^|[{,]\\s*")(${names})"?\\s*[:=]`, 'im').test(text) && !CI_JOB.test(text) && !isReport
}

/** Names the files that look like Plumbline's settings, but lie where they are not read. */
export async function misplacedSettingsNotes(snapshot: Snapshot): Promise<string[]> {
  const paths = await snapshot.paths()
  const [real] = await settingsPaths(snapshot)
  const cure = `Move its settings into ${real ?? '.github/plumbline.yml'}, in YAML.`
  // The real file may be a link to one of these.
  if (real && !paths.includes(real)) return []
  const notes: string[] = []
  for (const path of paths.filter(hasLikelyName)) {
    if (holdsSettings(await snapshot.read(path))) notes.push(`${path} looks like settings, but is not read. ${cure}`)
  }
  return notes
}
