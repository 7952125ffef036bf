import { Command, CommanderError } from 'commander'
import { VERSION } from '../assets.ts'
import { messageOf, UsageError } from '../domain/errors.ts'
import { sanitizeLog } from '../report/sanitize.ts'
import { oneLine } from '../report/text.ts'
import { EXIT } from '../report/verdict.ts'
import { keepHeapSmall } from '../shell/heap.ts'
import { allowEmbedded } from '../shell/wiring.ts'
import { connectEmbedded } from './embedded.ts'
import { addReviewCommands } from './review.ts'

const program = new Command('plumbline')
  .description('Reviews code changes with any language model.')
  .version(VERSION)
  .exitOverride()
allowEmbedded(connectEmbedded)
addReviewCommands(program, process.env)
// A review starts sooner without the other commands and their libraries.
if (!program.commands.some(command => command.name() === process.argv[2])) {
  const { addOtherCommands } = await import('./other-commands.ts')
  addOtherCommands(program, process.env)
}
keepHeapSmall()

// A reader such as `head` may stop listening early.
process.stdout.on('error', () => undefined)

try {
  await program.parseAsync()
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage
  else {
    console.error(sanitizeLog(`error: ${oneLine(messageOf(error))}`))
    process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.incomplete
  }
}
