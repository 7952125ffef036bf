import { type DiffLine, splitLines } from '../domain/change.ts'
import { isHiddenLine, isNotebook, notebookSource } from '../domain/notebook.ts'
import type { HistoryReader, LineEdit, RawLineHistory, Repository } from '../domain/repository.ts'
import type { SecretScanner } from '../domain/secrets.ts'
import type { MaskNumbers } from './mask-numbers.ts'
import { KEPT_LINE_LENGTH, maskedValues, maskSecrets } from './masking.ts'

/** Every line is taken from a masked whole file, because a hunk can lack what marks a value as a secret. */
async function maskEdit(
  { versions, ...edit }: RawLineHistory['edits'][number],
  scan: SecretScanner,
  numbers: MaskNumbers,
): Promise<LineEdit> {
  const mask = (path: string, text = '') =>
    maskSecrets(path, isNotebook(path) ? notebookSource(text) : text, scan, KEPT_LINE_LENGTH, numbers)
  const [before, after, message] = await Promise.all([
    mask(edit.oldPath, versions.before),
    mask(edit.path, versions.after),
    mask('description', edit.message),
  ])
  const [oldLines, newLines] = [splitLines(before.text), splitLines(after.text)]
  const maskLine = (line: DiffLine): DiffLine[] => {
    // An unchanged line may count as a secret in only one of the versions.
    const isOld = line.kind === 'removed' || (line.kind === 'context' && before.lines.has(line.oldLine))
    const text = isOld ? oldLines[line.oldLine - 1] : newLines[line.newLine - 1]
    return text === undefined || isHiddenLine(edit.path, text) ? [] : [{ ...line, text }]
  }
  // A message can quote a secret of the file without the name that gives it away.
  const values = [before, after].flatMap(maskedValues).sort((a, b) => b.length - a.length)
  return {
    ...edit,
    message: values.reduce((text, value) => text.replaceAll(value, '[MASKED]'), message.text),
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
    return { edits: await Promise.all(history.edits.map(edit => maskEdit(edit, scan, numbers))), gap: history.gap }
  }
}
