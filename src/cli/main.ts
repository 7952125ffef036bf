import { Command } from 'commander'
import { VERSION } from '../assets.ts'
import { allowEmbedded, keepHeapSmall } from '../shell/wiring.ts'
import { connectEmbedded } from './embedded.ts'
import { reportError } from './options.ts'
import { addOtherCommands } from './other-commands.ts'
import { addReviewCommands } from './review.ts'

const program = new Command('plumbline')
  .description('Reviews code changes with any language model.')
  .version(VERSION)
  .exitOverride()
allowEmbedded(connectEmbedded)
addReviewCommands(program, process.env)
// The other commands and their libraries are loaded only when needed, so that a review starts sooner.
const [, , name] = process.argv
if (!program.commands.some(command => command.name() === name)) await addOtherCommands(program, process.env, name)
keepHeapSmall()

// A reader such as `head` may close the pipe early, which is not an error.
process.stdout.on('error', () => undefined)

await program.parseAsync().catch(reportError)
