import type { ChangedFile, DiffLine, Hunk } from '../domain/change.ts'
import { MAX_LINE_LENGTH, MAX_WHOLE_LINE_LENGTH } from '../domain/limits.ts'
import { isHiddenLine } from '../domain/notebook.ts'

/** Only the start of a deleted file is shown, because its remaining users matter more than its text. */
const DELETED_LINES_SHOWN = 40

const shownLength = (text: string): number => (text.length > MAX_WHOLE_LINE_LENGTH ? MAX_LINE_LENGTH : text.length)

export const clipLine = (text: string, limit = shownLength(text)): string =>
  text.length > limit ? `${text.slice(0, limit)} [line cut: ${text.length - limit} more characters]` : text

/** Quotes a path with control characters, so that it cannot add lines to a prompt. */
export const showPath = (path: string): string => (/\p{Cc}/u.test(path) ? JSON.stringify(path) : path)

export function fileHeading(file: ChangedFile): string {
  const status = file.status === 'renamed' ? `renamed from ${showPath(file.oldPath)}` : file.status
  return `### ${showPath(file.path)} (${status})`
}

/** Removed lines carry no number, so that every number the model sees is one of the new file. */
export function numberedLine(line: DiffLine): string {
  const gutter = { added: `${line.newLine}+`, context: `${line.newLine} `, removed: '-' }[line.kind]
  return gutter + clipLine(line.text, line.kind === 'context' ? MAX_LINE_LENGTH : undefined)
}

function numberedLines(lines: DiffLine[]): string {
  return lines
    .map((line, index) => {
      const previous = lines[index - 1]
      const expected = previous && previous.newLine + (previous.kind === 'removed' ? 0 : 1)
      return expected === undefined || expected === line.newLine ? numberedLine(line) : `...\n${numberedLine(line)}`
    })
    .join('\n')
}

/** The lines of the file's new version, and the numbers of those to show around the hunks. */
interface Surroundings {
  lines: string[]
  numbers: Set<number>
}

/** The lines with the given numbers as unchanged diff lines, except any that the file lacks or that a notebook hides. */
export const contextLines = (path: string, { lines, numbers }: Surroundings): DiffLine[] =>
  [...numbers].flatMap(newLine => {
    const text = lines[newLine - 1]
    return text === undefined || isHiddenLine(path, text) ? [] : { kind: 'context', text, oldLine: 0, newLine }
  })

/** Adds surrounding lines to a diff. Lines changed in another part of the file appear as plain context. */
export function addContextLines(path: string, shown: DiffLine[], surroundings: Surroundings): DiffLine[] {
  const present = new Set(shown.filter(line => line.kind !== 'removed').map(line => line.newLine))
  const extra = contextLines(path, surroundings).filter(line => !present.has(line.newLine))
  return [...shown, ...extra].sort((a, b) => a.newLine - b.newLine)
}

export const isShownInPart = ({ status, hunks }: ChangedFile): boolean =>
  status === 'deleted' && hunks.flatMap(hunk => hunk.lines).length > DELETED_LINES_SHOWN

export const shownLines = (file: ChangedFile, hunks: Hunk[]): DiffLine[] =>
  hunks.flatMap(hunk => hunk.lines).slice(0, file.status === 'deleted' ? DELETED_LINES_SHOWN : undefined)

export function numberedDiff(
  file: ChangedFile,
  hunks: Hunk[],
  surroundings?: Surroundings,
  { whole = false } = {},
): string {
  const lines = hunks.flatMap(hunk => hunk.lines)
  if (!whole && file.status === 'deleted' && lines.length > DELETED_LINES_SHOWN) {
    const more = `[${lines.length - DELETED_LINES_SHOWN} more removed lines]`
    return `${fileHeading(file)}\n${numberedLines(shownLines(file, hunks))}\n${more}`
  }
  const shown = numberedLines(surroundings ? addContextLines(file.path, lines, surroundings) : lines)
  const notes = [
    file.executableBit && `[executable bit ${file.executableBit}]`,
    file.status === 'renamed' && file.hunks.length === 0 && '[no line changed]',
  ]
  return [fileHeading(file), ...notes, shown].filter(Boolean).join('\n')
}
