import { Command } from 'commander'
import { addOtherCommands } from '../../src/cli/other-commands.ts'
import type { Snapshot } from '../../src/domain/repository.ts'
import { captured, type Env } from '../cli/in-process.ts'
import { GIT_ENV } from '../support/repo.ts'

export async function setupCommand(name: string, { dir }: { dir: string }, args: string[] = [], env: Env = {}) {
  const program = new Command().exitOverride()
  await addOtherCommands(program, { ...GIT_ENV, HOME: '/nonexistent', ...env }, name)
  return captured(() => program.parseAsync([name, '--repo', dir, ...args], { from: 'user' }))
}

export const treeOf = (files: Record<string, string>): Snapshot => ({
  paths: async () => Object.keys(files),
  read: async name => files[name],
  search: () => Promise.reject(new Error('Nothing is searched.')),
})
