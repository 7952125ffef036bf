import { isRecord } from '../domain/collections.ts'
import { UsageError } from '../domain/errors.ts'
import type { Example } from '../domain/example.ts'
import { type Lens, LENSES } from '../domain/finding.ts'
import type { TextFile } from '../domain/rule.ts'
import { type DatasetRecord, type Fields, malformed, parseRecords } from './dataset-records.ts'

export const MEMORY_VERSION = 1

/** A review comment from a dataset or a memory file. `fields` has all its columns, for `column` to read. */
export interface Row extends Omit<Example, 'lens'>, DatasetRecord {
  /** Absent when the row has no category, or its category is not a lens. */
  lens?: Lens | undefined
}

/** The accepted column names for each value, without case or punctuation. The first filled column wins. */
const COLUMNS = {
  code: ['code', 'hunk', 'oldhunk', 'codediff', 'diffhunk', 'diff', 'patch'],
  comment: ['reformulatedcomment', 'comment', 'reviewcomment'],
  category: ['lens', 'category', 'judgmentstype', 'judgments', 'type'],
  subcategory: ['subcategory'],
  verdict: ['verdict'],
}
const LENS_NAMES = new Map<string, Lens>([
  ...LENSES.map(lens => [lens, lens] as const),
  ['bug', 'bugfix'],
  ['functional', 'bugfix'],
  ['refactor', 'refactoring'],
  ['test', 'testing'],
  ['tests', 'testing'],
  ['docs', 'documentation'],
])
/** Labels which say that the code needed no comment. */
const NOTHING_TO_RAISE = ['falsepositive', 'praise', 'nocomment']
const VERDICTS = ['raised', 'fixed', 'dismissed', 'taught'] as const

const lettersOnly = (label: string): string => label.toLowerCase().replace(/[^a-z]/g, '')

/** Normalises a column name. Digits are kept, so that `comment2` is not mistaken for `comment`. */
const columnName = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

/** The first of these columns that is filled, whatever the case, spaces and punctuation of its name. */
export function column({ fields }: Pick<Row, 'fields'>, ...names: string[]): string | undefined {
  const values = names.map(name => fields[columnName(name)]).filter(value => typeof value === 'string')
  return values.map(value => value.trim()).find(Boolean)
}

const isFilled = (value: unknown): boolean => Boolean(typeof value === 'string' ? value.trim() : value)

const isHeader = (names: string[]): boolean =>
  [COLUMNS.code, COLUMNS.comment].every(known => names.some(name => known.includes(columnName(name))))

/** CuREV gives a list under `judgments.Type`, which a CSV file holds as JSON or as Python prints it. */
function labelsIn(value: unknown): string[] {
  if (isRecord(value)) return labelsIn(value.Type ?? value.type)
  if (Array.isArray(value)) return value.flatMap(labelsIn)
  if (typeof value !== 'string') return []
  return (/["']type["']:\s*(\[[^\]]*|[^,]*)/i.exec(value)?.[1] ?? value).split(/[,;/|]/).map(lettersOnly)
}

const withoutRangeTags = (text: string): string => text.replace(/\r\n?/g, '\n').replace(/<(START|END)> ?/g, '')

/** Removes `@@` headers, which a review does not show. A hunk that lost its newlines keeps its code. */
const plainCode = (code: string): string =>
  withoutRangeTags(code)
    .replace(/^@@ [-+\d, ]+ @@(.*\n| ?)/gm, '')
    .trimEnd()

function parseRow(path: string, { line, fields: given }: DatasetRecord): Row {
  const fields = Object.fromEntries(Object.entries(given).map(([name, value]) => [columnName(name), value]))
  const valueOf = (kind: keyof typeof COLUMNS): unknown => COLUMNS[kind].map(name => fields[name]).find(isFilled)
  const textOf = (kind: keyof typeof COLUMNS): string => {
    const value = valueOf(kind) ?? ''
    if (typeof value === 'string') return value
    throw malformed(path, line, `\`${kind}\` is not text. Write it in quotes.`)
  }

  const [code, comment] = [plainCode(textOf('code')), withoutRangeTags(textOf('comment')).trim()]
  const labels = [valueOf('category'), valueOf('subcategory')].map(labelsIn)
  const needsNoComment =
    labels.flat().some(label => NOTHING_TO_RAISE.includes(label)) || /^no comment\.?$/i.test(comment)
  const written = textOf('verdict').trim().toLowerCase() || (needsNoComment ? 'dismissed' : 'raised')
  const verdict = VERDICTS.find(known => known === written)
  if (!verdict) throw malformed(path, line, `\`verdict\` must be one of ${VERDICTS.join(', ')}.`)
  if (!code && verdict !== 'taught')
    throw malformed(path, line, 'the row has no `code`. Fill it in, or remove the row.')
  if (!comment && verdict !== 'dismissed')
    throw malformed(path, line, 'the row has no `comment`. Fill it in, or write "No comment." if none was needed.')
  const lens = labels[0]?.map(label => LENS_NAMES.get(label)).find(Boolean)
  return { line, fields, code, comment, lens, verdict }
}

function isMemoryHeader(path: string, fields: Fields): boolean {
  if (fields.plumbline !== 'memory') return false
  if (fields.version === MEMORY_VERSION) return true
  throw new UsageError(`${path} is not in version ${MEMORY_VERSION} of the memory format. Update Plumbline.`)
}

/** Reads JSON Lines or CSV. The first malformed row is an error that names its line. */
export const parseDataset = (file: TextFile): Row[] =>
  parseRecords(file, isHeader)
    .filter(({ fields }) => !isMemoryHeader(file.path, fields))
    .map(record => parseRow(file.path, record))
