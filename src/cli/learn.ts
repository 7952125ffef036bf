import { existsSync, renameSync } from 'node:fs'
import path from 'node:path'
import { type Command, Option } from 'commander'
import { readTextFile, writeOutput } from '../adapters/files.ts'
import { localChange } from '../adapters/git/local-change.ts'
import { parseRemoteUrl } from '../adapters/git/remote-url.ts'
import { connectGitHub } from '../adapters/github/forge.ts'
import { connectHistory } from '../adapters/github/history.ts'
import { learn } from '../app/learn.ts'
import { readSettingsFile } from '../config/settings-file.ts'
import { resolveSettings, type SettingName, type Settings } from '../config/settings.ts'
import { count, parseValue } from '../config/values.ts'
import { readProjectRules } from '../dispatch/rules/sources.ts'
import { createSelector } from '../dispatch/select.ts'
import { UsageError } from '../domain/errors.ts'
import { MEMORY_OFF } from '../domain/example.ts'
import { ForgeError, NO_ACCESS } from '../domain/forge.ts'
import type { SecretScanner } from '../domain/secrets.ts'
import type { GitHubSource } from '../memory/learn/from-github.ts'
import { type MemoryFiles, MemoryStore } from '../memory/learn/store.ts'
import type { MemoryEntry } from '../memory/memory-file.ts'
import { EXIT } from '../report/merge-gate.ts'
import { safeLine } from '../report/sanitize.ts'
import { pluralize } from '../report/text.ts'
import { asJson, cancellation, modelFor, scannerFor } from '../shell/wiring.ts'
import { ACTIONS_BOT, gitHubServer } from './forge/github.ts'
import { repositoryOn, requireToken } from './forge/server.ts'
import { addSettingFlags, givenSettings, log } from './options.ts'
import { withRepository } from './repository.ts'

const CONNECTION: SettingName[] = ['model', 'api-key', 'auth', 'base-url', 'protocol', 'headers', 'extra-body']
const LIMITS: SettingName[] = [
  'token-budget',
  'context-window',
  'max-output-tokens',
  'reasoning',
  'concurrency',
  'request-timeout',
]

/** Makes the dataset for `--bench-dataset`. It is passed in because its format belongs to the lab. */
type DatasetMaker = (
  entries: MemoryEntry[],
  from: GitHubSource,
  count: number,
  scan: SecretScanner,
) => Promise<object[]>

interface Flags {
  repo: string
  dataset?: string[]
  github?: string
  githubUrl?: string
  pulls: number
  postedBy: string
  benchDataset?: string
  benchPulls: number
}

const positive = (flag: string) => (value: string) => parseValue(count(1), flag, value)

const REMOTE_ADVICE = {
  noRemote: 'There is no GitHub repository to learn from. Pass --github owner/name, or --dataset FILE.',
  otherHost: 'For GitHub Enterprise pass --github-url, or else --github owner/name.',
}

export function gitHubSource(
  { github, githubUrl, pulls, postedBy }: Pick<Flags, 'github' | 'githubUrl' | 'pulls' | 'postedBy'>,
  remote: string | undefined,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): GitHubSource {
  const server = gitHubServer(env, githubUrl)
  const { host, apiUrl, graphqlUrl } = server
  const repository =
    github && !parseRemoteUrl(github) ? github : repositoryOn([server], github ?? remote, REMOTE_ADVICE).repository
  const options = { apiUrl, graphqlUrl, token: requireToken(server), repository, signal }
  return {
    name: `${host}/${repository}`,
    history: connectHistory(options),
    forge: connectGitHub(options),
    postedBy,
    pulls,
  }
}

/** Replaces the GitHub adapter's advice, which is written for a workflow, with advice for the command line. */
function rethrowAsUsageError(error: unknown): never {
  if (!(error instanceof ForgeError) || !NO_ACCESS.includes(error.kind)) throw error
  throw new UsageError(
    `${error.problem} Check the repository's name, and use the token of someone with write access to it.`,
  )
}

/** Reads and writes memory files by their path from the repository's root. The rename makes each write atomic. */
const memoryFilesIn = (root: string): MemoryFiles => ({
  read: name => (existsSync(path.resolve(root, name)) ? readTextFile(path.resolve(root, name), name).text : undefined),
  write(name, text) {
    const file = path.resolve(root, name)
    writeOutput(`${file}.tmp`, text)
    renameSync(`${file}.tmp`, file)
  },
})

/** Reads the repository's settings and exclusions, so that files hidden from a review also stay out of the memory. */
function openProject(folder: string, given: Partial<Settings>, env: NodeJS.ProcessEnv) {
  return withRepository(folder, env, {}, async repository => {
    const working = repository.snapshot((await localChange(repository, {})).revisions.trusted)
    const settings = resolveSettings(given, await readSettingsFile(working))
    const filters = (await readProjectRules(working)).find(set => set.filters)?.filters
    const remote = await repository.git.answer(['remote', 'get-url', 'origin'])
    const { isWithheld } = createSelector([], settings, new Map(), filters)
    return { root: repository.root, remote, settings, isWithheld }
  })
}

async function runLearn(
  flags: Flags,
  given: Partial<Settings>,
  env: NodeJS.ProcessEnv,
  makeDataset: DatasetMaker,
): Promise<void> {
  const { root, remote, settings, isWithheld } = await openProject(flags.repo, given, env)
  if (settings.memory === MEMORY_OFF) throw new UsageError('`memory` is off. Pass --memory with the file to write.')
  const memory = new MemoryStore(settings.memory, memoryFilesIn(root))
  const datasets = (flags.dataset ?? []).map(file => readTextFile(file))
  const signal = cancellation()
  const github = flags.dataset ? undefined : gitHubSource(flags, remote, env, signal)
  const model = settings.model ? modelFor(settings, env) : undefined
  const scan = scannerFor({ ...settings, 'github-token': gitHubServer(env, flags.githubUrl).token() }, env)

  const { summary, problems } = await learn(
    { memory, datasets, github, model, scan, isWithheld, signal, log },
    settings,
  )
  console.log(safeLine(summary))
  problems.forEach(log)
  if (problems.length > 0) process.exitCode = EXIT.incomplete
  else if (github && flags.benchDataset) {
    const open = memory.entries.filter(entry => !isWithheld(entry.path ?? ''))
    const pulls = await makeDataset(open, github, flags.benchPulls, scan)
    if (pulls.length === 0)
      throw new UsageError(`The memory has no reviewer's comment from ${github.name} to make a dataset of.`)
    writeOutput(flags.benchDataset, asJson(pulls))
    console.log(safeLine(`${flags.benchDataset} holds ${pluralize(pulls.length, 'pull request')}.`))
  }
}

export function addLearnCommand(program: Command, env: NodeJS.ProcessEnv, makeDataset: DatasetMaker): void {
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
    .option('--github <owner/name>', 'The repository to learn from. Default: that of the remote `origin`.')
    .option('--github-url <url>', 'The address of GitHub Enterprise. Or set GITHUB_SERVER_URL.')
    .option('--pulls <count>', 'Learn from this many of the newest closed pull requests.', positive('--pulls'), 1000)
    .option('--posted-by <login>', "The login that Plumbline's comments are posted under.", ACTIONS_BOT)
    .option('--bench-dataset <file>', 'Also write the newest of those pull requests as a dataset for `bench`.')
    .option('--bench-pulls <count>', 'How many pull requests that dataset gets.', positive('--bench-pulls'), 50)
  addSettingFlags(command, ['memory', 'exclude', ...CONNECTION, ...LIMITS]).action((flags: Flags) =>
    runLearn(flags, givenSettings(command, env), env, makeDataset).catch(rethrowAsUsageError),
  )
}
