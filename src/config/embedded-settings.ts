import { UsageError } from '../domain/errors.ts'
import { isEmbedded } from '../domain/model.ts'

const DEFAULTS = { effort: 'fast', 'context-window': 8192, concurrency: 1, 'time-limit': 120 } as const

interface Models {
  model?: string | undefined
  models?: Partial<Record<string, string>> | undefined
}

/** The defaults that change for the embedded model. The file's values win only if the file also chose that model. */
export function embeddedSettings(given: Models, file: Models): Partial<typeof DEFAULTS> & { models?: undefined } {
  const fromFile = [given.model ? undefined : file.model, ...Object.values(given.models ? {} : (file.models ?? {}))]
  const chosen = fromFile.find(name => isEmbedded(name) && name?.includes(':'))
  // Otherwise, reviewing a stranger's repository would download and open a model file of their choice.
  if (chosen) {
    throw new UsageError(
      `The settings file names ${chosen}, but may only say \`local\`. Give that name with --model or PLUMBLINE_MODEL.`,
    )
  }
  if (!isEmbedded(given.model ?? file.model)) return {}
  if (!isEmbedded(file.model)) return { ...DEFAULTS, models: undefined }
  return Object.fromEntries(Object.entries(DEFAULTS).filter(([name]) => !(name in file)))
}
