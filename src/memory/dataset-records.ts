import { CsvError, type Info, parse } from 'csv-parse/sync'
import { parseJson } from '../agent/json.ts'
import { isRecord, sumBy } from '../domain/collections.ts'
import { UsageError } from '../domain/errors.ts'
import type { TextFile } from '../domain/rule.ts'

export type Fields = Record<string, unknown>

export interface DatasetRecord {
  /** The line of the file on which the record starts. */
  line: number
  fields: Fields
}

const DELIMITERS = [',', ';', '\t', '|']
/** A spreadsheet may have a title above its header. */
const HEADER_WITHIN = 10

export const malformed = (path: string, line: number, problem: string): UsageError =>
  new UsageError(`${path}, line ${line}: ${problem}`)

function jsonRecords({ path, text }: TextFile): DatasetRecord[] {
  return text.split('\n').flatMap((source, index) => {
    if (!source.trim()) return []
    const fields = parseJson(source)
    if (isRecord(fields)) return { line: index + 1, fields }
    throw malformed(path, index + 1, 'this is not a JSON object. Write each row as one object on one line.')
  })
}

function csvRecords({ path, text }: TextFile, isHeader: (names: string[]) => boolean): DatasetRecord[] {
  const lines = text.split('\n', HEADER_WITHIN)
  const header = lines
    .flatMap((line, index) => DELIMITERS.map(delimiter => ({ index, delimiter, names: line.split(delimiter) })))
    .find(({ names }) => isHeader(names))
  if (!header) throw malformed(path, 1, 'no header names the columns. Add one with `code`, `comment` and `category`.')

  const above = sumBy(lines.slice(0, header.index), line => line.length + 1)
  // If the header has a space after each delimiter, strip that space from cells too. Other leading spaces may belong to
  // a diff.
  const isSpaced = header.names.slice(1).every(name => name === '' || name.startsWith(' '))
  const delimiter = isSpaced ? [`${header.delimiter} `, header.delimiter] : header.delimiter
  const records: DatasetRecord[] = []
  let names: string[] | undefined
  let line = header.index + 1
  const take = (cells: string[], info: Info): null => {
    if (!names) names = cells.map(cell => cell.trim())
    else if (cells.slice(names.length).some(cell => cell.trim()))
      throw malformed(path, line, `it has more cells than the header. Quote any text that holds "${header.delimiter}".`)
    else if (cells.some(cell => cell.trim()))
      records.push({ line, fields: Object.fromEntries(names.map((name, index) => [name, cells[index]])) })
    line = header.index + info.lines + 1
    return null
  }
  try {
    parse(text.slice(above), { delimiter, relax_column_count: true, on_record: take })
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw malformed(path, line, 'its quotes do not pair up. Quote the whole cell, and double each quote inside it.')
  }
  return records
}

/** Parses a JSON Lines or CSV file into records, without interpreting their columns. */
export function parseRecords(file: TextFile, isHeader: (names: string[]) => boolean): DatasetRecord[] {
  const text = file.text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
  if (text.includes('\0'))
    throw new UsageError(`${file.path} is not UTF-8 text. Save it as JSON Lines or CSV in UTF-8.`)
  const isJson = /\.(jsonl?|ndjson)$/i.test(file.path) || /^\s*(\{|$)/.test(text)
  return isJson ? jsonRecords({ ...file, text }) : csvRecords({ ...file, text }, isHeader)
}
