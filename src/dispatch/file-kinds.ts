import { type ChangedFile, changedLines } from '../domain/change.ts'
import { sumBy } from '../domain/collections.ts'

const BINARY_NAME =
  /\.(png|jpe?g|gif|webp|avif|ico|icns|bmp|pdf|zip|gz|br|jar|woff2?|[ot]tf|eot|mp[34]|wav|wasm|dll|exe|so|dylib)$/i
const CODE_NAME =
  /\.([cm]?[jt]sx?|vue|svelte|py|rb|php|go|rs|java|kts?|scala|swift|dart|cs|fs|vb|c|cc|cpp|cxx|h|hpp|mm?|exs?|erl|hs|lua|pl|r|sol|zig|sh|bash|ps1|bat|cmd|tf|ipynb)$/i
/** Formats that hold only records or drawings. */
const RECORDS =
  /\.(csv|tsv|psv|jsonl|ndjson|geojson|topojson|arff|fasta|fastq|vcf|har|log|dat|svg|gpx|kml|obj|ply|stl)$/i
/** Formats that hold data, but also settings, schemas and translations. */
const DOCUMENTS = /\.(json|xml|ya?ml|txt)$/i
/** The most characters that a person plausibly types in one change. */
const MAX_EDIT = { records: 16_000, documents: 200_000 }
/** A document with a greater share of digits than this is data. */
const MIN_NUMBER_SHARE = 0.6

const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(ext-.*\r?\n)*oid sha256:[\da-f]{64}\r?\nsize \d+\s*$/
/** Matches a row of a dump: an insert of plain values, or a row that follows an `INSERT` or a `COPY`. */
const SQL_ROW = /^(insert into [^(]{1,200}(\([^()]*\) ?)?values ?\(|\s*\(\s*(-?\d|'|null\b)|[\w-]+\t)/i

export const hasBinaryName = (path: string): boolean => BINARY_NAME.test(path)
export const hasCodeName = (path: string): boolean => CODE_NAME.test(path)
export const isLfsPointer = (text: string): boolean => LFS_POINTER.test(text)
export const isSqlRow = (text: string): boolean => SQL_ROW.test(text)

const lengthOf = (texts: string[]): number => sumBy(texts, text => text.length + 1)

/** Judges by the size of the change and not of the file, so that a hand edit in a large table is reviewed. */
export function isBulkData({ path, hunks }: ChangedFile): boolean {
  if (!RECORDS.test(path) && !DOCUMENTS.test(path)) return false
  const texts = changedLines(hunks).map(line => line.text)
  const length = lengthOf(texts)
  if (length <= MAX_EDIT.records) return false
  if (RECORDS.test(path) || length > MAX_EDIT.documents) return true
  const joined = texts.join('')
  return joined.replace(/\D/g, '').length > joined.replace(/[^\p{L}\d]/gu, '').length * MIN_NUMBER_SHARE
}

export function isSqlDump({ path, hunks }: ChangedFile): boolean {
  if (!/\.sql$/i.test(path)) return false
  const texts = changedLines(hunks).map(line => line.text)
  return lengthOf(texts.filter(isSqlRow)) > MAX_EDIT.documents
}
