import { Command } from 'commander'
import { addBriefCommand } from '../../src/cli/coding-agent/brief.ts'
import { captured, type Env } from '../cli/in-process.ts'
import { GIT_ENV } from '../support/repo.ts'

export const CART = 'def average(items):\n    return sum(items) / len(items)\n'

export const FINDING = {
  path: 'cart.py',
  start_line: 2,
  end_line: 2,
  quote: '    return sum(items) / len(items)',
  lens: 'bugfix',
  severity: 'high',
  title: 'An empty cart divides by zero',
  message: 'With no items this raises ZeroDivisionError.',
}

export const idsIn = (text: string) =>
  [...text.matchAll(/^End of bundle \d+\. Its id is (\w+)\./gm)].map(([, id]) => id!)

export async function briefPart({ dir, env }: { dir: string; env?: Env }, ...args: string[]) {
  const program = new Command().exitOverride()
  addBriefCommand(program, { ...GIT_ENV, HOME: '/nonexistent', ...env })
  return (await captured(() => program.parseAsync(['brief', '--repo', dir, ...args], { from: 'user' }))).stdout
}

export const nextOf = (part: string) => /--part (\S+)\n$/.exec(part)?.[1]

/** Follows the brief from part to part, as an agent does. */
export async function wholeBrief(repo: { dir: string }, ...args: string[]) {
  const parts = [await briefPart(repo, ...args)]
  for (let next; (next = nextOf(parts.at(-1)!));) parts.push(await briefPart(repo, ...args, '--part', next))
  return { parts, text: parts.join(''), ids: parts.flatMap(idsIn) }
}
