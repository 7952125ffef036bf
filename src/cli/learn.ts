import { existsSync, renameSync } from 'node:fs'
import path from 'node:path'
import { type Command, Option } from 'commander'
import { readTextFile, writeOutput } from '../adapters/files.ts'
import { localChange } from '../adapters/git/local-change.ts'
import { openRepository } from '../adapters/git/repository.ts'
import { learn } from '../app/learn.ts'
import { readSettingsFile } from '../config/settings-file.ts'
import { resolveSettings, type SettingName, type Settings } from '../config/settings.ts'
import { readProjectRules } from '../dispatch/rules/sources.ts'
import { selector } from '../dispatch/select.ts'
import { UsageError } from '../domain/errors.ts'
import { MEMORY_OFF } from '../domain/example.ts'
import { datasetFromMemory } from '../memory/bench-dataset.ts'
import { type MemoryFiles, MemoryStore } from '../memory/memory-store.ts'
import { sanitizeLog } from '../report/sanitize.ts'
import { counted, oneLine } from '../report/text.ts'
import { EXIT } from '../report/verdict.ts'
import { asJson, cancellation, modelFor, scannerFor } from '../shell/wiring.ts'
import { addGitHubFlags, type GitHubFlags, gitHubSource, gitHubToken, rethrowAsUsageError } from './learn-github.ts'
import { log } from './log.ts'
import { addSettingFlags, givenSettings } from './options.ts'

const CONNECTION: SettingName[] = ['model', 'api-key', 'base-url', 'protocol', 'headers', 'extra-body']
const LIMITS: SettingName[] = [
  'token-budget',
  'context-window',
  'max-output-tokens',
  'reasoning',
  'concurrency',
  'request-timeout',
]

interface Flags extends GitHubFlags {
  repo: string
  dataset?: string[]
}

interface Project {
  root: string
  remote: string | undefined
  settings: Settings
  isClosed: (path: string) => boolean
}

/** Paths are from the repository's root. */
const memoryFilesIn = (root: string): MemoryFiles => ({
  read: name => (existsSync(path.resolve(root, name)) ? readTextFile(path.resolve(root, name), name).text : undefined),
  write(name, text) {
    const file = path.resolve(root, name)
    writeOutput(`${file}.tmp`, text)
    renameSync(`${file}.tmp`, file)
  },
})

/** What a review keeps from the model stays out of the memory too. */
async function openProject(folder: string, given: Partial<Settings>, env: NodeJS.ProcessEnv): Promise<Project> {
  const repository = await openRepository(folder, env)
  try {
    const working = repository.snapshot((await localChange(repository, {})).revisions.trusted)
    const settings = resolveSettings(given, await readSettingsFile(working))
    const filters = (await readProjectRules(working)).find(set => set.filters)?.filters
    const remote = await repository.git.answer(['remote', 'get-url', 'origin'])
    return { root: repository.root, remote, settings, isClosed: selector([], settings, new Map(), filters).isClosed }
  } finally {
    repository.close()
  }
}

async function runLearn(flags: Flags, given: Partial<Settings>, env: NodeJS.ProcessEnv): Promise<void> {
  const { root, remote, settings, isClosed } = await openProject(flags.repo, given, env)
  if (settings.memory === MEMORY_OFF) throw new UsageError('`memory` is off. Pass --memory with the file to write.')
  const memory = new MemoryStore(settings.memory, memoryFilesIn(root))
  const datasets = (flags.dataset ?? []).map(file => readTextFile(file))
  const signal = cancellation()
  const github = flags.dataset ? undefined : gitHubSource(flags, remote, env, signal)
  const model = settings.model ? modelFor(settings, env) : undefined
  const scan = scannerFor({ ...settings, 'github-token': gitHubToken(env) })

  const { summary, problems } = await learn({ memory, datasets, github, model, scan, isClosed, signal, log }, settings)
  console.log(sanitizeLog(oneLine(summary)))
  problems.forEach(log)
  if (problems.length > 0) process.exitCode = EXIT.incomplete
  else if (github && flags.benchDataset) {
    const open = memory.entries.filter(entry => !isClosed(entry.path ?? ''))
    const pulls = await datasetFromMemory(open, github, flags.benchPulls, scan)
    if (pulls.length === 0)
      throw new UsageError(`The memory has no reviewer's comment from ${github.name} to make a dataset of.`)
    writeOutput(flags.benchDataset, asJson(pulls))
    console.log(sanitizeLog(oneLine(`${flags.benchDataset} holds ${counted(pulls.length, 'pull request')}.`)))
  }
}

export function addLearnCommand(program: Command, env: NodeJS.ProcessEnv): void {
  const command = program
    .command('learn')
    .description("Add the team's past review comments to the memory that reviews draw examples from.")
    .option('--repo <dir>', 'The repository that gets the memory file.', '.')
    .addOption(
      new Option('--dataset <file...>', 'Learn from JSON Lines or CSV files, in place of GitHub.').conflicts([
        'github',
        'benchDataset',
      ]),
    )
  addSettingFlags(addGitHubFlags(command), ['memory', 'exclude', ...CONNECTION, ...LIMITS]).action((flags: Flags) =>
    runLearn(flags, givenSettings(command, env), env).catch(rethrowAsUsageError),
  )
}
