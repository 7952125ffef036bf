import { Command } from 'commander'
import { addBacktestCommand } from '../../src/cli/lab/backtest.ts'
import { addBenchCommand } from '../../src/cli/lab/bench.ts'
import { addTrainCommand } from '../../src/cli/lab/train.ts'
import { reportError } from '../../src/cli/options.ts'
import { addReviewCommands } from '../../src/cli/review.ts'
import { captured } from '../cli/in-process.ts'
import { GIT_ENV } from '../support/repo.ts'
import type { runCli } from '../support/run.ts'

/** As `runCli`, without the cost of a process. One call at a time. */
export const runInProcess: typeof runCli = async (args, { cwd = '.', env } = {}) => {
  const program = new Command().exitOverride()
  for (const add of [addReviewCommands, addTrainCommand, addBenchCommand, addBacktestCommand])
    add(program, { ...GIT_ENV, HOME: '/nonexistent', ...env })
  const previous = process.cwd()
  process.chdir(cwd)
  return captured(() => program.parseAsync(args, { from: 'user' }).catch(reportError)).finally(() =>
    process.chdir(previous),
  )
}
