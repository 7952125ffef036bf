import { basename } from 'node:path'
import type { TextFile } from '../domain/rule.ts'
import { counted } from '../report/text.ts'
import { column, parseDataset } from './dataset.ts'
import { excerpts } from './excerpt.ts'
import type { Screen } from './from-github.ts'
import { type Lesson, UNSORTED } from './memory-file.ts'
import { idOf, type MemoryStore } from './memory-store.ts'
import { hasSubstance, visibleText } from './substance.ts'

type Log = (line: string) => void

/** The rows of a dataset that can teach something, masked and shortened. */
export function lessonsInDataset(file: TextFile, { scan, isClosed }: Screen, log?: Log): Promise<Lesson[]> {
  const rows = parseDataset(file)
  const lessons = rows.flatMap((row): Lesson[] => {
    const [{ code, verdict, lens }, comment] = [row, visibleText(row.comment)]
    const path = column(row, 'path', 'file_path', 'file')
    // Praise, and code that needed no comment, are for training. They are nothing that the team turned down.
    const isSilence = verdict === 'dismissed' && !column(row, 'verdict')
    if (isSilence || !hasSubstance(comment) || (path && isClosed(path))) return []
    const source = column(row, 'source', 'url', 'html_url') ?? `${basename(file.path)}:${row.line}`
    const date = column(row, 'date', 'created_at', 'comment_created_at')
    const reason = verdict === 'dismissed' ? column(row, 'reason') : undefined
    return [{ lens: lens ?? UNSORTED, verdict, comment, reason, code, path, source, date }]
  })
  if (lessons.length < rows.length)
    log?.(
      `Left out ${counted(rows.length - lessons.length, 'row')} of ${file.path}: praise, no substance, or on a closed file.`,
    )
  return excerpts(lessons, scan)
}

/** A row is taken once, even from a file that has since been renamed or reordered. */
export async function learnFromDataset(memory: MemoryStore, file: TextFile, screen: Screen, log: Log): Promise<void> {
  for (const lesson of await lessonsInDataset(file, screen, log)) {
    if (memory.ledger.imported.has(idOf(lesson))) continue
    memory.add(lesson)
    memory.ledger.imported.add(idOf(lesson))
  }
}
