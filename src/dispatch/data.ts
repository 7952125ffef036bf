import { type ChangedFile, changedLines } from '../domain/change.ts'

/** Formats that hold only records or drawings. */
const RECORDS =
  /\.(csv|tsv|psv|jsonl|ndjson|geojson|topojson|arff|fasta|fastq|vcf|har|log|dat|svg|gpx|kml|obj|ply|stl)$/i
/** Formats that hold data, but also settings, schemas and translations. */
const DOCUMENTS = /\.(json|xml|ya?ml|txt)$/i
/** In characters of changed lines: more than a person types in one change. */
const MAX_EDIT = { records: 16_000, documents: 200_000 }
/** Nobody types pages of numbers, whatever the document's format. */
const MIN_NUMBER_SHARE = 0.6

const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(ext-.*\r?\n)*oid sha256:[\da-f]{64}\r?\nsize \d+\s*$/
/** A row of a dump: an insert of plain values, or one of the rows that follow an `INSERT` or a `COPY`. */
const SQL_ROW = /^(insert into [^(]{1,200}(\([^()]*\) ?)?values ?\(|\s*\(\s*(-?\d|'|null\b)|[\w-]+\t)/i

export const hasDataName = (path: string): boolean => RECORDS.test(path) || DOCUMENTS.test(path)

export const isLfsPointer = (text: string): boolean => LFS_POINTER.test(text)

const lengthOf = (texts: string[]): number => texts.reduce((sum, text) => sum + text.length + 1, 0)

/** Goes by the size of the change, not of the file, so that an edit by hand in a large table is reviewed. */
export function isBulkData({ path, hunks }: ChangedFile): boolean {
  if (!hasDataName(path)) return false
  const texts = changedLines(hunks).map(line => line.text)
  const length = lengthOf(texts)
  if (length <= MAX_EDIT.records) return false
  if (RECORDS.test(path) || length > MAX_EDIT.documents) return true
  const joined = texts.join('')
  return joined.replace(/\D/g, '').length > joined.replace(/[^\p{L}\d]/gu, '').length * MIN_NUMBER_SHARE
}

/** Tells the rows of an SQL dump from its statements. Undefined for any other file. */
export function dumpRows({ path, hunks }: ChangedFile): ((text: string) => boolean) | undefined {
  if (!/\.sql$/i.test(path)) return undefined
  const isRow = (text: string): boolean => SQL_ROW.test(text)
  const rows = changedLines(hunks).flatMap(({ text }) => (isRow(text) ? text : []))
  return lengthOf(rows) > MAX_EDIT.documents ? isRow : undefined
}
