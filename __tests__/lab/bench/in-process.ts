import { Command } from 'commander'
import { vi } from 'vitest'
import { addBenchCommand } from '../../../src/cli/lab/bench.ts'
import { GIT_ENV } from '../../support/repo.ts'
import type { runCli } from '../../support/run.ts'

/** As `runCli`, without the cost of a process. One call at a time. */
export const runInProcess: typeof runCli = async (args, { cwd = '.', env } = {}) => {
  const [home, output] = [process.cwd(), { stdout: '', stderr: '' }]
  const spies = [
    vi.spyOn(process.stdout, 'write').mockImplementation(text => !!(output.stdout += String(text))),
    vi.spyOn(console, 'error').mockImplementation(line => void (output.stderr += `${line}\n`)),
  ]
  process.chdir(cwd)
  try {
    const program = new Command().exitOverride()
    addBenchCommand(program, { ...GIT_ENV, ...env })
    await program.parseAsync(args, { from: 'user' })
    return { code: Number(process.exitCode), ...output }
  } finally {
    process.chdir(home)
    process.exitCode = undefined
    for (const spy of spies) spy.mockRestore()
  }
}
