import { mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import type { Command } from 'commander'
import { readTextFile } from '../../adapters/files.ts'
import { parseRemoteUrl } from '../../adapters/git/remote-url.ts'
import { resolveEndpoint } from '../../adapters/models/endpoint.ts'
import { type InitPlan, type InitRequest, planInit } from '../../app/setup/init.ts'
import { type Ask, PROVIDER_NAMES } from '../../app/setup/providers.ts'
import { surveyRepository } from '../../app/setup/survey.ts'
import { PACKAGE_FOLDER } from '../../assets.ts'
import { messageOf, UsageError } from '../../domain/errors.ts'
import type { TextFile } from '../../domain/rule.ts'
import { safeLine, sanitizeLog } from '../../report/sanitize.ts'
import { askInTerminal } from '../ask.ts'
import { log, repoFlag } from '../options.ts'
import { withWorkingSnapshot } from '../repository.ts'
import { installedFrom } from './installed-from.ts'

const template = (name: string): string =>
  readTextFile(path.join(PACKAGE_FOLDER, 'templates', name)).text.replaceAll('\r\n', '\n')

/** Says what is wrong with an answer that `parse` refuses, and asks again. */
async function askUser<Value>(question: string, parse: (answer: string) => Value, fallback = ''): Promise<Value> {
  const value = await askInTerminal(`${question}${fallback && ` [${fallback}]`}\n> `, process.stderr, typed => {
    const answer = typed || fallback
    try {
      return answer ? parse(answer) : undefined
    } catch (error) {
      if (!(error instanceof UsageError)) throw error
      log(error.message)
      return undefined
    }
  })
  if (value === undefined) throw new UsageError('There was no answer, so nothing was written.')
  return value
}

/** These let planning go on past a missing flag, to find the others. Such a plan is never written. */
const STAND_INS: Record<string, string> = {
  forge: 'github',
  provider: 'anthropic',
  'base-url': 'https://host',
  project: 'project',
  region: 'us-east-1',
  model: 'model',
  action: 'owner/name',
}

/**
 * With --provider, the defaults are taken without asking, so that one command line always does the same. Outside a
 * terminal, each flag that has no value is added to `missing`.
 */
function askerFor(command: Command, missing: string[]): Ask {
  const flags = new Map(command.options.map(option => [option.name(), option.attributeName()]))
  const valueOf = (flag: string): string | undefined => command.opts<Record<string, string>>()[flags.get(flag) ?? '']
  return async (flag, question, parse, fallback) => {
    const { isTTY } = process.stdin
    const known = valueOf(flag)?.trim() || (isTTY && !valueOf('provider') ? undefined : fallback)
    if (known) return parse(known)
    if (isTTY) return askUser(question, parse, fallback)
    missing.push(`--${flag} is missing. ${question}.`)
    return parse(STAND_INS[flag] ?? '')
  }
}

/** Returns false if something has that name already, even a file that git ignores or a link that leads nowhere. */
function writeIfAbsent(root: string, { path: name, text }: TextFile): boolean {
  const file = path.join(root, name)
  try {
    mkdirSync(path.dirname(file), { recursive: true })
    writeFileSync(file, text, { flag: 'wx' })
    return true
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException
    if (code === 'EEXIST' && syscall === 'open') return false
    throw new UsageError(`${name} cannot be written (${messageOf(error)}). Fix that, and run this again.`)
  }
}

function renderOutcome(plan: InitPlan, written: string[], defaultBranch = 'your default branch'): string {
  const kept = [...plan.kept, ...plan.files.map(file => file.path).filter(name => !written.includes(name))]
  const request = plan.forge === 'github' ? 'pull request' : 'merge request'
  const commit = `Commit these files and open a ${request} to ${defaultBranch}. It gets the first review, and the settings and rules apply once it is merged.`
  const steps = [...plan.steps, ...(written.length > 0 ? [commit] : [])]
  const sections = [
    [...written.map(name => `Wrote  ${name}`), ...kept.map(name => `Kept   ${safeLine(name)}, which exists already`)],
    plan.notes.map(safeLine),
    ['Next:', ...steps.map((step, index) => `${index + 1}. ${sanitizeLog(step).replaceAll('\n', '\n     ')}`)],
  ]
  return sections
    .filter(lines => lines.length > 0)
    .map(lines => lines.join('\n'))
    .join('\n\n')
}

export function addInitCommand(program: Command, env: NodeJS.ProcessEnv): void {
  const command = program
    .command('init')
    .description('Write the workflow and a settings file. Asks for what the flags leave open, and overwrites nothing.')
    .addOption(repoFlag())
    .option('--provider <name>', `One of ${PROVIDER_NAMES.join(', ')}.`)
    .option('--model <name>', "The model's name. Most providers have a default.")
    .option('--base-url <url>', "The API's address, for azure, other or a gateway.")
    .option('--context-window <tokens>', "The model's context window, if it is below 128,000.")
    .option('--region <region>', 'For Bedrock and Vertex AI. Default: us-east-1, or global.')
    .option('--project <id>', 'For Vertex AI, the Google Cloud project.')
    .option('--action <owner/name[@ref]>', "Plumbline's own repository. Default: where this copy came from, if known.")
    .option('--forge <name>', 'github or gitlab. Default: by the remote and the files.')
    .option('--runs-on <label>', "The label of GitHub's runner. Default: ubuntu-latest, or self-hosted where needed.")
  command.action(async ({ repo, ...given }: InitRequest['given'] & { repo: string }) => {
    const { root, defaultBranch, ...found } = await withWorkingSnapshot(repo, env, async (tree, checkout) => {
      const { git } = checkout
      const host = parseRemoteUrl((await git.answer(['ls-remote', '--get-url'])) ?? '')?.host
      const head = await git.answer(['symbolic-ref', '--short', 'refs/remotes/origin/HEAD'])
      const survey = await surveyRepository(tree, host)
      return { root: checkout.root, defaultBranch: head?.replace('origin/', ''), host, survey }
    })
    const missing: string[] = []
    const plan = await planInit({
      ...found,
      given,
      template,
      installedFrom: await installedFrom(PACKAGE_FOLDER, env),
      ask: askerFor(command, missing),
      checkConnection: connection => missing.length > 0 || resolveEndpoint(connection),
    }).finally(() => {
      if (missing.length > 0) throw new UsageError(missing.join(' '))
    })
    const written = plan.files.filter(file => writeIfAbsent(root, file)).map(file => file.path)
    console.log(renderOutcome(plan, written, defaultBranch))
  })
}
