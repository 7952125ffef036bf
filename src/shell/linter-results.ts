import { createReadStream, statSync } from 'node:fs'
import path from 'node:path'
import { findFiles } from '../adapters/find-files.ts'
import { UTF16_MARKS } from '../adapters/git/blobs.ts'
import type { Checkout } from '../adapters/git/checkout.ts'
import { findCommit, parentsOf } from '../adapters/git/refs.ts'
import type { Settings } from '../config/settings.ts'
import { parseSarif } from '../context/leads/sarif.ts'
import { sumBy } from '../domain/collections.ts'
import { UsageError } from '../domain/errors.ts'
import { type LinterResults, unusedResultsNote } from '../domain/lead.ts'

const MAX_MEGABYTES = 200

/** The files that a value of `linter-results` names. A location that cannot be searched names none. */
export function findLinterFiles(location: string, from: string): string[] {
  try {
    return findFiles(location, from, '**/*.{sarif,sarif.json}').filter(file => statSync(file).isFile())
  } catch {
    return []
  }
}

/** Indentation is most of a large SARIF file, so it is dropped while reading. No JSON string holds a line break. */
async function readJsonText(file: string): Promise<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined
  let text = ''
  for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder(UTF16_MARKS[chunk.toString('hex', 0, 2)])
    text += decoder.decode(chunk, { stream: true }).split(/\n\s+/).join('\n')
  }
  return text
}

/** The parser's own message would quote the file, which may be anything. */
function whyUnreadable(error: unknown, size: number): string {
  if (size === 0) return 'is empty. Check that the linter ran.'
  if (error instanceof SyntaxError)
    return 'is cut off or not JSON. Have the linter write the file itself, so that no other output gets into it.'
  const { code } = error as NodeJS.ErrnoException
  return code ? `could not be read (${code}).` : "is not SARIF 2.1.0. Set the linter's output format to SARIF."
}

async function mergeCommitOf({ git }: Checkout, head: string): Promise<string | undefined> {
  const checkedOut = await findCommit(git, 'HEAD')
  return checkedOut && (await parentsOf(git, checkedOut))[1] === head ? checkedOut : undefined
}

/** Reads the SARIF files of `linter-results`, which are relative to `from`. One that cannot be used gets a note. */
export async function loadLinterResults(
  { 'linter-results': locations }: Pick<Settings, 'linter-results'>,
  from: string,
  checkout: Checkout,
  head: string,
): Promise<LinterResults | undefined> {
  if (locations.length === 0) return undefined
  const { root } = checkout
  const nameOf = (file: string): string =>
    file.startsWith(root + path.sep) ? path.relative(root, file).replaceAll(path.sep, '/') : file
  const loaded: LinterResults = { runs: [], root, notes: [] }
  const files = new Set(
    locations.flatMap(location => {
      const found = findLinterFiles(location, from)
      if (found.length === 0) loaded.notes.push(unusedResultsNote(location, 'names no SARIF file.'))
      return found
    }),
  )

  const sizes = [...files].map(file => ({ file, size: statSync(file).size })).sort((a, b) => b.size - a.size)
  const megabytes = Math.ceil(sumBy(sizes, ({ size }) => size) / 2 ** 20)
  if (megabytes > MAX_MEGABYTES) {
    throw new UsageError(
      `\`linter-results\` names ${megabytes} MB, over the limit of ${MAX_MEGABYTES} MB. The largest file is ${nameOf(sizes[0]?.file ?? '')}. Lint only the changed files, or turn off the noisiest rules.`,
    )
  }
  for (const file of files) {
    try {
      for (const run of parseSarif(await readJsonText(file))) loaded.runs.push({ ...run, file: nameOf(file) })
    } catch (error) {
      loaded.notes.push(unusedResultsNote(nameOf(file), whyUnreadable(error, statSync(file).size)))
    }
  }
  return { ...loaded, mergeCommit: await mergeCommitOf(checkout, head) }
}
