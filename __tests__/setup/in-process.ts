import { Command } from 'commander'
import { addOtherCommands } from '../../src/cli/other-commands.ts'
import { captured, type Env } from '../cli/in-process.ts'
import { GIT_ENV } from '../support/repo.ts'

export async function setupCommand(name: string, { dir }: { dir: string }, args: string[] = [], env: Env = {}) {
  const program = new Command().exitOverride()
  await addOtherCommands(program, { ...GIT_ENV, HOME: '/nonexistent', ...env }, name)
  return captured(() => program.parseAsync([name, '--repo', dir, ...args], { from: 'user' }))
}
