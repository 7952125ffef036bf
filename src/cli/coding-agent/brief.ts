import type { Command } from 'commander'
import { z } from 'zod'
import type { BriefWording } from '../../app/coding-agent/brief.ts'
import { count } from '../../config/values.ts'
import type { ChangeFlags } from '../local/change.ts'
import { addChangeFlags, addSettingFlags, checkedFlags, givenSettings, print, repeated } from '../options.ts'
import { briefLocally } from './review.ts'

/** In bytes. Claude Code shows 30,000 characters of a command's output, and other agents less. */
const PART_SIZE = 15_000
const MIN_PART_SIZE = 2000

const WORDING: BriefWording = {
  handIn:
    'run `plumbline review --findings FILE`, with the same flags for the change and the settings as this brief. FILE, or standard input if it is `-`, holds',
  nextPart: part => `To go on, run the same command with --part ${part}`,
  lastPart: 'That is the whole brief. Hand in the ids and your findings with `plumbline review --findings FILE`.',
}

const flagsSchema = z.object({
  part: z.string().optional(),
  partSize: count(MIN_PART_SIZE),
  read: z.array(z.string()).default([]),
})

export function addBriefCommand(program: Command, env: NodeJS.ProcessEnv): void {
  const command = program
    .command('brief')
    .description('Print what a reviewer is shown, for a coding agent to review. Needs no model.')
  addChangeFlags(command)
    .option(
      '--part <part>',
      'The part to print: the value that the previous part ended with, or the number of a bundle.',
    )
    .option(
      '--part-size <bytes>',
      "The most bytes in a part. Keep it under the agent's output limit.",
      String(PART_SIZE),
    )
    .option('--read <ids>', 'Leave out these bundles if they have not changed. Separate ids with commas.', repeated)
  addSettingFlags(command).action(async (flags: ChangeFlags) => {
    const { part, partSize, read } = checkedFlags(command, flagsSchema)
    const request = { part, size: partSize, read: read.flatMap(ids => ids.split(/[\s,]+/)), wording: WORDING }
    print({}, await briefLocally(flags, givenSettings(command, env), env, request))
  })
}
