import { type ChangedFile, type DiffLine, type Hunk, isChanged, splitLines, type Versions } from '../domain/change.ts'
import { isNotebook, notebookSource } from '../domain/notebook.ts'
import { isSqlDump, isSqlRow } from './file-kinds.ts'

interface Reviewable {
  file: ChangedFile
  /** The texts that the hunks refer to. This is the caller's own object unless parts of the file are hidden. */
  versions: Versions
  /** Tells the report's reader how the file was read. */
  note?: string | undefined
}

/** Drops a hunk whose two sides are equal, which happens when only a notebook's outputs changed. */
function withoutUnchanged(lines: DiffLine[]): DiffLine[] {
  const side = (hidden: DiffLine['kind']): string =>
    lines.flatMap(({ kind, text }) => (kind === hidden ? [] : text)).join('\n')
  return side('added') === side('removed') ? [] : lines
}

/** Removes from the hunks the lines that are blank, and so hidden, in `versions`. */
function hunksWithin(hunks: Hunk[], versions: Versions): Hunk[] {
  const [before, after] = [splitLines(versions.before ?? ''), splitLines(versions.after ?? '')]
  const shown = (line: DiffLine): DiffLine[] => {
    const [old, now] = [before[line.oldLine - 1], after[line.newLine - 1]]
    // The same line can be an output in one version and source in the other.
    const kind = line.kind !== 'context' || (old && now) ? line.kind : now ? 'added' : 'removed'
    const text = kind === 'removed' ? old : now
    return text ? [{ ...line, kind, text }] : []
  }
  return hunks
    .map(hunk => ({ lines: withoutUnchanged(hunk.lines.flatMap(shown)) }))
    .filter(hunk => hunk.lines.some(isChanged))
}

/** The part of a diff to review: all of it, a notebook's cells, or an SQL dump's statements. It is not yet masked. */
export function reviewablePart(file: ChangedFile, versions: Versions): Reviewable {
  if (isSqlDump(file)) {
    const hunks = file.hunks.map(hunk => ({ lines: hunk.lines.filter(line => !isSqlRow(line.text)) }))
    return {
      file: { ...file, hunks: hunks.filter(hunk => hunk.lines.some(isChanged)) },
      versions,
      note: `${file.path} holds a data dump. Its statements are reviewed, but not its rows.`,
    }
  }
  const note =
    file.hasInvalidBytes &&
    `${file.path} is not valid UTF-8, so the reviewer saw \uFFFD in place of some characters. Save it as UTF-8 to have them reviewed.`
  if (!isNotebook(file.path)) return { file, versions, note }
  const cells = {
    before: versions.before && notebookSource(versions.before),
    after: versions.after && notebookSource(versions.after),
  }
  return { file: { ...file, hunks: hunksWithin(file.hunks, cells) }, versions: cells, note }
}
