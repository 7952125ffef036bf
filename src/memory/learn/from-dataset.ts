import { basename } from 'node:path'
import type { TextFile } from '../../domain/rule.ts'
import { pluralize } from '../../report/text.ts'
import { column, parseDataset } from '../dataset.ts'
import { maskAndShorten } from '../excerpt.ts'
import { type MemoryEntry, UNSORTED } from '../memory-file.ts'
import { hasSubstance, type PrivacyFilter, visibleText } from './filters.ts'
import { entryId, type MemoryStore } from './store.ts'

type Log = (line: string) => void

/** Reads the useful rows of a dataset as memory entries, masked and shortened. */
export function readDatasetEntries(
  file: TextFile,
  { scan, isWithheld }: PrivacyFilter,
  log?: Log,
): Promise<MemoryEntry[]> {
  const rows = parseDataset(file)
  const entries = rows.flatMap((row): MemoryEntry[] => {
    const [{ code, verdict, lens }, comment] = [row, visibleText(row.comment)]
    const path = column(row, 'path', 'file_path', 'file')
    // Rows of praise or "No comment." are only for training. The team dismissed nothing there, so the memory skips
    // them.
    const neededNoComment = verdict === 'dismissed' && !column(row, 'verdict')
    if (neededNoComment || !hasSubstance(comment) || (path && isWithheld(path))) return []
    const source = column(row, 'source', 'url', 'html_url') ?? `${basename(file.path)}:${row.line}`
    const date = column(row, 'date', 'created_at', 'comment_created_at')
    const reason = verdict === 'dismissed' || verdict === 'taught' ? column(row, 'reason') : undefined
    return [{ lens: lens ?? UNSORTED, verdict, comment, reason, code, path, source, date }]
  })
  if (entries.length < rows.length)
    log?.(
      `Left out ${pluralize(rows.length - entries.length, 'row')} of ${file.path}: praise, no substance, or on a closed file.`,
    )
  return maskAndShorten(entries, scan)
}

/** Adds a dataset's rows to the memory. Each row is imported only once, even if the file is renamed or reordered. */
export async function learnFromDataset(
  memory: MemoryStore,
  file: TextFile,
  privacy: PrivacyFilter,
  log: Log,
): Promise<void> {
  for (const entry of await readDatasetEntries(file, privacy, log)) {
    if (memory.progress.imported.has(entryId(entry))) continue
    memory.add(entry)
    memory.progress.imported.add(entryId(entry))
  }
}
