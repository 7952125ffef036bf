import { type Command, CommanderError, Option } from 'commander'
import { z } from 'zod'
import { writeOutput } from '../adapters/files.ts'
import { defaultOf, parseSettings, type SettingName, SETTINGS, type Settings, settingsFor } from '../config/settings.ts'
import { problemOf } from '../config/values.ts'
import { messageOf, UsageError } from '../domain/errors.ts'
import { EXIT } from '../report/merge-gate.ts'
import { safeLine } from '../report/sanitize.ts'

const VARIABLES: Partial<Record<string, string>> = {
  model: 'PLUMBLINE_MODEL',
  'base-url': 'PLUMBLINE_BASE_URL',
  'api-key': 'PLUMBLINE_API_KEY',
  auth: 'PLUMBLINE_AUTH',
}
const REPEATABLE: SettingName[] = ['include', 'exclude', 'rules', 'headers', 'models', 'linter-results']

/** Prints each usage error as one line. Only commands that are added after this call inherit the setting. */
export const withOneLineErrors = (program: Command): Command =>
  program.configureOutput({
    outputError(message, write) {
      const advice = /Did you mean|Allowed choices/.test(message) ? '' : ' (See --help.)'
      write(`${safeLine(message)}${advice}\n`)
    },
  })

/** `defaults` are those that the help shows in place of the usual ones. */
export const addSettingFlags = (
  command: Command,
  names = settingsFor('command'),
  defaults: Partial<Settings> = {},
): Command => {
  for (const name of names) {
    const fallback = defaults[name] ?? defaultOf(name)
    const shown = typeof fallback === 'object' || fallback === undefined ? '' : ` Default: ${JSON.stringify(fallback)}.`
    const variable = VARIABLES[name] ? ` Or set ${VARIABLES[name]}.` : ''
    const option = new Option(
      `--${name} ${typeof fallback === 'boolean' ? '[true|false]' : '<value>'}`,
      SETTINGS[name].description + shown + variable,
    )
    if (REPEATABLE.includes(name))
      option.argParser((value, earlier?: string) => (earlier ? `${earlier}\n${value}` : value))
    command.addOption(option)
    if (defaultOf(name) === true) command.addOption(new Option(`--no-${name}`).hideHelp())
  }
  return command
}

export const repoFlag = (): Option => new Option('--repo <dir>', 'The repository.').default('.')

export const addChangeFlags = (command: Command): Command =>
  command
    .addOption(repoFlag())
    .option('--from <ref>', 'Review all since the merge base with this ref. Default: uncommitted work alone.')
    .option(
      '--to <ref>',
      'The last commit to review. Alone, it reviews that one commit. Default: the working tree, or HEAD in CI.',
    )
    .option('--staged', 'Review only what is staged.')
    .option('--all [path...]', 'Review existing code in place of a change: these files and folders, or all of it.')

export const addOutputFlags = (command: Command, formats: string[]): Command =>
  command
    .addOption(new Option('--format <format>', 'What to print.').choices(formats).default('text'))
    .option('--output <file>', 'Write it to a file instead.')

/** Reads and validates the settings that come from flags and environment variables. */
export function givenSettings(
  command: Command,
  env: NodeJS.ProcessEnv,
  names = settingsFor('command'),
): Partial<Settings> {
  const flags = new Map<string, unknown>(
    command.options.map(option => [option.name(), command.getOptionValue(option.attributeName())]),
  )
  const values = Object.fromEntries(names.map(name => [name, flags.get(name) ?? env[VARIABLES[name] ?? '']]))
  return parseSettings(values, name => (flags.get(name) === undefined && VARIABLES[name]) || `--${name}`)
}

export function checkedFlags<Schema extends z.ZodType>(command: Command, schema: Schema): z.output<Schema> {
  const given = command.opts<Record<string, unknown>>()
  const result = schema.safeParse(given)
  if (result.success) return result.data
  const name = String(result.error.issues[0]?.path[0])
  const flag = command.options.find(option => option.attributeName() === name)?.long ?? name
  throw new UsageError(problemOf(flag, String(given[name]), result.error))
}

/** Writes the result to the `--output` file, or else to stdout. */
export function print({ output }: { output?: string | undefined }, text: string): void {
  if (output) writeOutput(output, text)
  else process.stdout.write(text)
}

/** Prints progress to stderr, so that stdout holds only the result. */
export const log = (line: string): void => console.error(safeLine(line))

/** The parser of a flag that may be given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value]

/** Prints the error that ended a command, and sets the exit code. Commander prints its own errors. */
export function reportError(error: unknown): void {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage
  else {
    log(`error: ${messageOf(error)}`)
    process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.incomplete
  }
}
