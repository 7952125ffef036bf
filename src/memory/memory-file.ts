import type { Example } from '../domain/example.ts'
import { type Lens, LENSES } from '../domain/finding.ts'
import type { TextFile } from '../domain/rule.ts'
import { malformed } from './dataset-records.ts'
import { column, parseDataset, type Row } from './dataset.ts'

/** Stands in for the lens of an entry that the model has not classified yet. */
export const UNSORTED = 'unsorted'
export const MAX_PARTS = 8

/** One row of the memory. */
export interface MemoryEntry extends Omit<Example, 'lens'> {
  lens: Lens | typeof UNSORTED
  path?: string | undefined
  /** The comment's URL, or a dataset's name and line. */
  source?: string | undefined
  /** When the comment was written or, for one of Plumbline's findings, when its pull request was closed. */
  date?: string | undefined
}

/** A review reads no file over 8 MB, so a large memory continues in `name.2.jsonl`, `name.3.jsonl` and so on. */
export const memoryFilePaths = (path: string): string[] =>
  Array.from({ length: MAX_PARTS }, (_, index) => (index === 0 ? path : path.replace(/\.\w+$/, `.${index + 1}$&`)))

/** Parses a memory file. A malformed row throws an error that names its line. */
export const parseMemory = (file: TextFile): (MemoryEntry & Pick<Row, 'line'>)[] =>
  parseDataset(file).map(row => {
    const { line, code, comment, verdict } = row
    const lens = row.lens ?? (column(row, 'lens')?.toLowerCase() === UNSORTED ? UNSORTED : undefined)
    if (!lens) throw malformed(file.path, line, `\`lens\` must be one of ${LENSES.join(', ')}.`)
    const [reason, path, source, date] = ['reason', 'path', 'source', 'date'].map(name => column(row, name))
    return { line, code, comment, verdict, lens, reason, path, source, date }
  })

/** The fields are ordered so that the most telling ones come first in a diff of the memory file. */
export const serializeEntry = ({ lens, verdict, comment, reason, code, path, source, date }: MemoryEntry): string =>
  JSON.stringify({ lens, verdict, comment, reason, code, path, source, date })
