import { isUtf8 } from 'node:buffer'
import type { ChangedFile, Hunk } from '../../domain/change.ts'
import { UsageError } from '../../domain/errors.ts'
import { MAX_DIFF_BYTES, MAX_DIFF_LINES, MAX_FILE_BYTES, MAX_FILE_DIFF_LINES } from '../../domain/limits.ts'
import { type BlobReader, textOf } from './blobs.ts'
import { type Git, GitError } from './git.ts'
import { countLines, diffTexts, parseSection, SectionSplitter } from './patch.ts'

/** `diff-tree` is a low-level command, so the user's diff settings do not apply to it. */
const DIFF_TREE = ['diff-tree', '-r', '-M', '-l2000', '--no-ext-diff', '--no-textconv', '--ignore-submodules=none']
const PATCH = ['-p', '-U3', '--no-color', '--indent-heuristic', '--submodule=short']
const MODE_CHANGES: Record<string, ChangedFile['executableBit']> = {
  '100644 100755': 'added',
  '100755 100644': 'removed',
}
const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' }
const CONTENTS: Record<string, ChangedFile['content']> = { '120000': 'symlink', '160000': 'submodule' }

export const DIFF_LIMITS = `${MAX_DIFF_BYTES / 2 ** 20} MB or ${MAX_DIFF_LINES / 1e6} million lines`
export class DiffTooBigError extends UsageError {}

interface Entry {
  file: ChangedFile
  /** The ids of the new blob and then the old blob. An added or deleted file has only one. */
  blobs: string[]
  /** The number of sections in the patch. A change of file type has two: a deletion and an addition. */
  sections: number
}

interface Patch {
  blobs: string[]
  hunks: Hunk[] | 'binary' | 'oversized'
  isUtf8: boolean
}

/** Two trees, and optionally the only paths to look at. */
type DiffArguments = [base: string, head: string, separator: '--', ...paths: string[]]

const withContent = (file: ChangedFile, hunks: Patch['hunks']): ChangedFile =>
  typeof hunks === 'string' ? { ...file, content: hunks, hunks: [] } : { ...file, hunks }

const hunksOf = (section: Buffer): Patch['hunks'] =>
  countLines(section) > MAX_FILE_DIFF_LINES ? 'oversized' : (parseSection(section.toString()) ?? 'binary')

/** Removed lines do not count, because a change that converts a file to UTF-8 has invalid bytes only there. */
const keepsInvalidBytes = (hunks: Hunk[] | 'oversized'): boolean =>
  hunks !== 'oversized' &&
  hunks.some(hunk => hunk.lines.some(line => line.kind !== 'removed' && line.text.includes('\uFFFD')))

const forDiff = (git: Git): Git =>
  git.with({ GIT_LITERAL_PATHSPECS: '1' }).configured([
    ['diff.suppressBlankEmpty', 'false'],
    ['core.bigFileThreshold', String(MAX_FILE_BYTES)],
  ])

export async function changedFiles(git: Git, base: string, head: string): Promise<ChangedFile[]> {
  const files = (await listEntries(git, [base, head, '--'])).map(entry => entry.file)
  // Invalid UTF-8 in names decodes to the same character, so one file could be reviewed in place of another.
  const seen = new Set<string>()
  for (const { path } of files) {
    if (seen.has(path)) throw new UsageError(`Two changed files both read as ${path}. Give them names in UTF-8.`)
    seen.add(path)
  }
  return files
}

export async function withHunks(
  git: Git,
  readBlob: BlobReader,
  base: string,
  head: string,
  files: ChangedFile[],
): Promise<ChangedFile[]> {
  const scopeOf = (file: ChangedFile): DiffArguments => [base, head, '--', file.oldPath, file.path]
  const [only] = files
  if (!only) return []
  const scope: DiffArguments = files.length === 1 && !only.path.includes('\uFFFD') ? scopeOf(only) : [base, head, '--']
  const patches = await readPatches(git, scope, files)
  const read = await Promise.all(files.map(file => classifyFile(readBlob, file, patches.get(file.path))))
  const results: ChangedFile[] = []
  for (const { file, texts } of read) {
    const section = texts && (await diffTexts(forDiff(git), ...texts))
    results.push(section ? withContent(file, hunksOf(section)) : file)
  }
  return results
}

/**
 * Decides from the blobs whether a file is text, because git calls UTF-16, large files and files with one NUL binary.
 * If `texts` is returned, the caller must still diff the two texts to get the hunks.
 */
async function classifyFile(
  readBlob: BlobReader,
  file: ChangedFile,
  patch: Patch | undefined,
): Promise<{ file: ChangedFile; texts?: [before: string, after: string] }> {
  if (!patch) throw new GitError(`git printed no change for ${file.path}`)
  if (patch.hunks !== 'binary' && patch.isUtf8) return { file: withContent(file, patch.hunks) }
  const blobs = await Promise.all(patch.blobs.map(id => readBlob(id)))
  const kinds = blobs.map(blob => blob.kind)
  if (kinds.includes('oversized')) return { file: withContent(file, 'oversized') }
  if (patch.hunks !== 'binary' && !kinds.includes('opaque'))
    return {
      file: { ...withContent(file, patch.hunks), ...(keepsInvalidBytes(patch.hunks) && { hasInvalidBytes: true }) },
    }
  const [first, second = ''] = blobs.map(textOf)
  if (first === undefined) return { file: withContent(file, 'binary') }
  return { file: { ...file, content: 'opaque' }, texts: file.status === 'deleted' ? [first, ''] : [second, first] }
}

async function listEntries(git: Git, scope: DiffArguments): Promise<Entry[]> {
  const fields = await forDiff(git).fields([...DIFF_TREE, '--raw', '-z', '--no-abbrev', ...scope])
  const entries: Entry[] = []
  for (let index = 0; index < fields.length;) {
    const [oldMode = '', newMode = '', oldBlob = '', newBlob = '', code = ''] = (fields[index++] ?? '')
      .slice(1)
      .split(' ')
    const status = STATUSES[code.charAt(0)] ?? 'modified'
    const oldPath = fields[index++] ?? ''
    const path = status === 'renamed' ? (fields[index++] ?? '') : oldPath
    const content = CONTENTS[status === 'deleted' ? oldMode : newMode] ?? 'text'
    const executableBit = MODE_CHANGES[`${oldMode} ${newMode}`]
    entries.push({
      file: { path, oldPath, status, content, hunks: [], ...(executableBit && { executableBit }) },
      blobs: [newBlob, oldBlob].filter(id => /[^0]/.test(id)),
      sections: code === 'T' ? 2 : 1,
    })
  }
  return entries
}

async function readPatches(git: Git, scope: DiffArguments, files: ChangedFile[]): Promise<Map<string, Patch>> {
  const wanted = new Set(files.map(file => file.path))
  const entryBySection = (await listEntries(git, scope)).flatMap(entry => Array<Entry>(entry.sections).fill(entry))
  const kept = new Map<Entry, Buffer | 'oversized'>()
  let [bytes, lines] = [0, 0]
  const isWithinLimits = (): boolean => bytes <= MAX_DIFF_BYTES && lines <= MAX_DIFF_LINES
  const splitter = new SectionSplitter(
    index => isWithinLimits() && wanted.has(entryBySection[index]?.file.path ?? ''),
    (index, section) => {
      const [entry, length] = [entryBySection[index], countLines(section)]
      if (entry) kept.set(entry, length > MAX_FILE_DIFF_LINES ? 'oversized' : section)
      if (length > MAX_FILE_DIFF_LINES) return
      bytes += section.length
      lines += length
    },
  )
  await forDiff(git).bytes([...DIFF_TREE, ...PATCH, ...scope], { onOutput: chunk => splitter.push(chunk) })
  const sections = splitter.end()
  if (!isWithinLimits()) {
    throw new DiffTooBigError(
      `The diff is over the limit of ${DIFF_LIMITS}. Leave out data files with \`exclude\`, or split the change.`,
    )
  }
  if (sections !== entryBySection.length)
    throw new GitError(`git listed ${entryBySection.length} changes but printed ${sections}`)
  return new Map(
    [...kept].map(([{ file, blobs }, section]) => [
      file.path,
      section === 'oversized'
        ? { blobs, hunks: section, isUtf8: true }
        : { blobs, hunks: hunksOf(section), isUtf8: isUtf8(section) },
    ]),
  )
}
