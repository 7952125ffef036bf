import { type ChangedFile, type DiffLine, splitLines } from '../domain/change.ts'
import { isHiddenLine, isNotebook, notebookSource } from '../domain/notebook.ts'
import type { HistoryReader, LineEdit, RawLineEdit, Repository, Revisions } from '../domain/repository.ts'
import type { SecretScanner } from '../domain/secrets.ts'
import type { MaskNumbers } from './mask-numbers.ts'
import { findSecrets, KEPT_LINE_LENGTH, maskedValues, maskSecrets, maskValues } from './masking.ts'

/** The secrets in both versions of these files. They must never be stored or shown. */
export async function secretValuesIn(
  repository: Repository,
  { base, head }: Pick<Revisions, 'base' | 'head'>,
  files: ChangedFile[],
  scan: SecretScanner,
): Promise<string[]> {
  const valuesAt = async (revision: string, path: string): Promise<string[]> =>
    maskedValues(await findSecrets(path, (await repository.snapshot(revision).read(path)) ?? '', scan))
  const values: string[][] = []
  for (const { oldPath, path } of files)
    values.push(...(await Promise.all([valuesAt(base, oldPath), valuesAt(head, path)])))
  return values.flat()
}

/**
 * A message can quote one of a file's secret `values` without the name that gives it away. It can also quote a withheld
 * file, so a commit that touches one keeps only its subject.
 */
export async function maskMessage(
  message: string,
  touchesWithheld: boolean,
  values: string[],
  scan: SecretScanner,
  numbers?: MaskNumbers,
): Promise<string> {
  const { text } = await maskSecrets('description', message, scan, KEPT_LINE_LENGTH, numbers)
  return maskValues(touchesWithheld ? text.replace(/\n[^]*/, '') : text, values)
}

/** Every line is taken from a masked whole file, because a hunk can lack what marks a value as a secret. */
async function maskEdit(
  { versions, touched, ...edit }: RawLineEdit,
  scan: SecretScanner,
  isWithheld: (path: string) => boolean,
  numbers: MaskNumbers,
): Promise<LineEdit> {
  const mask = (path: string, text = '') =>
    maskSecrets(path, isNotebook(path) ? notebookSource(text) : text, scan, KEPT_LINE_LENGTH, numbers)
  const [before, after] = await Promise.all([mask(edit.oldPath, versions.before), mask(edit.path, versions.after)])
  const [oldLines, newLines] = [splitLines(before.text), splitLines(after.text)]
  const maskLine = (line: DiffLine): DiffLine[] => {
    // An unchanged line may count as a secret in only one of the versions.
    const isOld = line.kind === 'removed' || (line.kind === 'context' && before.lines.has(line.oldLine))
    const text = isOld ? oldLines[line.oldLine - 1] : newLines[line.newLine - 1]
    return text === undefined || isHiddenLine(edit.path, text) ? [] : [{ ...line, text }]
  }
  const values = [before, after].flatMap(maskedValues)
  return {
    ...edit,
    message: await maskMessage(edit.message, touched.some(isWithheld), values, scan, numbers),
    hunks: edit.hunks.map(hunk => ({ lines: hunk.lines.flatMap(maskLine) })),
  }
}

/** The history up to `base`, with secrets masked. Models read history only through this. */
export function redactHistory(
  repository: Repository,
  base: string,
  scan: SecretScanner,
  isWithheld: (path: string) => boolean,
  numbers: MaskNumbers,
): HistoryReader {
  return async (path, range, limit) => {
    const history = isWithheld(path) ? undefined : await repository.lineHistory(base, path, range, limit)
    // Commits after a rename are hidden too, since they show the lines that they removed from the withheld file.
    if (!history || history.paths.some(isWithheld)) return { edits: [], gap: 'withheld' }
    return {
      edits: await Promise.all(history.edits.map(edit => maskEdit(edit, scan, isWithheld, numbers))),
      gap: history.gap,
    }
  }
}
