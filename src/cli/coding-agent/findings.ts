import { text } from 'node:stream/consumers'
import { readTextFile } from '../../adapters/files.ts'
import type { Settings } from '../../config/settings.ts'
import { UsageError } from '../../domain/errors.ts'
import type { TextFile } from '../../domain/rule.ts'
import { parseFindingsFile } from '../../findings/findings-file.ts'
import type { ChangeFlags } from '../local/change.ts'
import { log } from '../options.ts'
import { type OutputFlags, outputReport } from '../report-output.ts'
import { reviewFindingsLocally } from './review.ts'

async function readFindings(file: string): Promise<TextFile> {
  if (file !== '-') return readTextFile(file)
  if (process.stdin.isTTY) throw new UsageError('--findings - reads standard input. Pipe the JSON in, or name a file.')
  return { path: 'Standard input', text: await text(process.stdin) }
}

/** Runs `review --findings FILE`. */
export async function reportFindings(
  file: string,
  flags: ChangeFlags & OutputFlags,
  given: Partial<Settings>,
  env: NodeJS.ProcessEnv,
): Promise<void> {
  const submission = parseFindingsFile(await readFindings(file))
  const { report, problems, settings } = await reviewFindingsLocally(flags, given, env, submission)
  // The other formats are for programs, and some have no place for notes.
  if (!['text', 'markdown'].includes(flags.format) || flags.output) problems.forEach(problem => log(problem))
  outputReport(report, flags, settings, env)
}
