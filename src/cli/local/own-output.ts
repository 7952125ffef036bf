import { type BigIntStats, fstatSync, lstatSync, statSync } from 'node:fs'
import { stripVTControlCharacters } from 'node:util'
import { z } from 'zod'
import { readTextFile } from '../../adapters/files.ts'
import { reportSchema } from '../../domain/report.ts'
import { isFindingsFile } from '../../findings/findings-file.ts'

const STDOUT_AND_STDERR = [1, 2]
const MAX_OUTPUT_BYTES = 32_000_000
const ENDING_LENGTH = 4000

const jsonOutput = z.union([
  reportSchema,
  z.object({ runs: z.tuple([z.object({ tool: z.object({ driver: z.object({ name: z.literal('Plumbline') }) }) })]) }),
  z.object({ version: z.literal(1), base: z.string(), head: z.string(), estimatedTokens: z.number() }),
  z.array(z.object({ check_name: z.string().startsWith('plumbline/'), fingerprint: z.string() })).min(1),
])
/** Matches the last lines of a text report: status and token use, then with `2>&1` the reason for the exit code. */
const REVIEW_ENDING =
  /^(Review|Shard) .*\n(No model requests|[\d,]+ input tokens .* in [\d,]+ requests?).*\n((`fail-on: |This is one shard).*\n)?$(?![^])/m
const MARKDOWN_ENDING = /\n\nPlumbline · (No model requests|[\d,]+ input tokens ).*\n$/
const PLAN_OR_BRIEF_OPENING = /^(Fate +File +Tokens +Rules, or reason\n|Plumbline brief: )/

const identity = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`

/** Ignores errors, because a file that cannot be read is not known to be output and must stay in the review. */
function tryOrUndefined<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

/** Returns a test for whether this run writes to a file, either one in `named` or by a shell's redirection. */
export function outputOfThisRun(named: (string | undefined)[]): (file: string) => boolean {
  const written = [
    ...named.map(file => (file ? tryOrUndefined(() => statSync(file, { bigint: true })) : undefined)),
    ...STDOUT_AND_STDERR.map(descriptor => tryOrUndefined(() => fstatSync(descriptor, { bigint: true }))),
  ]
  // Some file systems report inode 0 for every file, which identifies nothing.
  const identities = new Set(written.flatMap(stats => (stats?.isFile() && stats.ino ? identity(stats) : [])))
  return file => tryOrUndefined(() => identities.has(identity(lstatSync(file, { bigint: true })))) ?? false
}

/** Recognises an earlier run's output by its content. Plain text is easy to mistake, so it counts only if new. */
export function isEarlierOutput(file: string, isNew: boolean): boolean {
  const isOutput = (): boolean => {
    const stats = lstatSync(file)
    if (!stats.isFile() || stats.size > MAX_OUTPUT_BYTES) return false
    const { text } = readTextFile(file)
    if (isFindingsFile(text)) return true
    if (/^(\{|\[\s*\{)/.test(text)) return jsonOutput.safeParse(JSON.parse(text)).success
    const ending = stripVTControlCharacters(text.slice(-ENDING_LENGTH))
    return isNew && (PLAN_OR_BRIEF_OPENING.test(text) || REVIEW_ENDING.test(ending) || MARKDOWN_ENDING.test(ending))
  }
  return tryOrUndefined(isOutput) ?? false
}
