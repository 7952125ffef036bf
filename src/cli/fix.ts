import { type Command, Option } from 'commander'
import { z } from 'zod'
import { readTextFile } from '../adapters/files.ts'
import type { Checkout } from '../adapters/git/checkout.ts'
import { openWorkingTree } from '../adapters/git/working-tree.ts'
import {
  type Confirm,
  type Fixable,
  fixableOf,
  fixableOfPullRequest,
  fixFindings,
  type FixResult,
  hasFailure,
  renderFixResult,
} from '../app/fix.ts'
import { parseReport } from '../app/merge.ts'
import { count } from '../config/values.ts'
import { UsageError } from '../domain/errors.ts'
import { isIncomplete } from '../domain/report.ts'
import { DEFAULT_NAME } from '../pull-request/publish.ts'
import { EXIT } from '../report/merge-gate.ts'
import { statusLine } from '../report/status.ts'
import { renderSuggestion, type Display } from '../report/terminal.ts'
import { askInTerminal } from './ask.ts'
import { addForgeFlags, type ForgeFlags, openForge, withTokenAdvice } from './forge/open-forge.ts'
import { lastReview } from './local/last-review.ts'
import { checkedFlags, log, repoFlag } from './options.ts'
import { displayOf } from './report-output.ts'
import { withRepository } from './repository.ts'

const SOME_LEFT = 1
const ANSWERS = ['yes', 'no', 'quit'] as const

interface Flags extends ForgeFlags {
  repo: string
  report?: string
  pr?: number | undefined
  name?: string
}

/** Shows each suggestion and asks about it. Ctrl-C and Ctrl-D mean `quit`. */
function confirmInTerminal(display: Display): Confirm {
  return async finding => {
    process.stdout.write(`${renderSuggestion(finding, display)}\n\n`)
    const answer = await askInTerminal('Apply it? [y]es, [n]o, [q]uit: ', process.stdout, typed =>
      ANSWERS.find(word => typed && word.startsWith(typed.toLowerCase())),
    )
    process.stdout.write('\n')
    return answer ?? 'quit'
  }
}

async function fixableOnForge(
  { git }: Checkout,
  number: number,
  flags: Flags,
  env: NodeJS.ProcessEnv,
): Promise<Fixable> {
  const { forge, server } = await openForge(git, env, flags)
  return fixableOfPullRequest(forge, number, flags.name ?? DEFAULT_NAME).catch((error: unknown) => {
    throw withTokenAdvice(error, server)
  })
}

function fixableInClone({ root }: Checkout, file: string | undefined, env: NodeJS.ProcessEnv): Fixable {
  const report = file === undefined ? lastReview(root, env) : parseReport(readTextFile(file))
  if (!report)
    throw new UsageError(
      'No review of this working tree is stored. Run `plumbline review` first, or pass --report or --pr.',
    )
  if (isIncomplete(report)) log(statusLine(report))
  return fixableOf(report)
}

/** Applies suggestions in the clone at `repo`: by default those of its last review, without asking. */
export async function fixLocally(
  flags: Flags,
  ids: string[],
  env: NodeJS.ProcessEnv,
  confirm?: Confirm,
): Promise<FixResult> {
  return withRepository(flags.repo, env, {}, async checkout => {
    const review = flags.pr
      ? await fixableOnForge(checkout, flags.pr, flags, env)
      : fixableInClone(checkout, flags.report, env)
    return fixFindings(review, await openWorkingTree(checkout, review.base), { ids, confirm })
  })
}

export function addFixCommand(program: Command, env: NodeJS.ProcessEnv): void {
  const command = program
    .command('fix')
    .description("Apply the last review's suggestions to the working tree. Needs no model.")
    .argument('[id...]', 'The findings to fix, without asking. Default: all, asking about each in a terminal.')
    .addOption(repoFlag())
    .addOption(new Option('--report <file>', 'Take the findings from this JSON report.').conflicts('pr'))
    .option('--pr <number>', "Take a pull request's open findings.")
    .option('--name <name>', 'With --pr, the `name` of the step that reviewed it.')
    .addHelpText('after', '\nExit codes: 0 done, 1 a suggestion could not be applied, 2 bad usage or input.')
  addForgeFlags(command).action(async (ids: string[], flags: Omit<Flags, 'pr'>) => {
    const { pr } = checkedFlags(command, z.object({ pr: count(1).optional() }))
    const asks = ids.length === 0 && process.stdin.isTTY && process.stdout.isTTY
    // Whoever wrote the pull request can steer its suggestions, so someone must have chosen each.
    if (pr && ids.length === 0 && !asks)
      throw new UsageError('Without a terminal, --pr needs the ids of the findings. The summary comment lists them.')
    const confirm = asks ? confirmInTerminal(displayOf({}, env)) : undefined
    const result = await fixLocally(
      { ...flags, pr },
      ids.flatMap(id => id.split(',')),
      env,
      confirm,
    )
    console.log(renderFixResult(result))
    const hasFailed = hasFailure(result)
    if (pr && hasFailed && result.applied.length === 0)
      log(`Is the branch of pull request ${pr} checked out and up to date?`)
    process.exitCode = hasFailed ? SOME_LEFT : EXIT.done
  })
}
