import { parseAllDocuments } from 'yaml'
import { type LineRange, splitLines } from '../domain/change.ts'
import { bySeverityThenPlace, type Finding, isStanding } from '../domain/finding.ts'
import type { Snapshot } from '../domain/repository.ts'
import type { Syntax } from '../domain/syntax.ts'
import { editOf, fitsInPlace, hasCodeShape, isEditOfOriginal } from './suggestion-checks.ts'

/** A longer fix is shown, but is too much to take on trust. */
const MAX_CLICKABLE_LENGTH = 6000
const MAX_YAML_LENGTH = 200_000
/** A sentence can be valid Ruby or YAML. */
const PARSES_PROSE = /\.(rb|rake|ya?ml)$/i

export function cleanSuggestion(text: string): string {
  const lines = text.replaceAll('\r\n', '\n').trimEnd().split('\n')
  const code = lines.slice(
    Math.max(
      lines.findIndex(line => line.trim()),
      0,
    ),
  )
  const isFenced = code.length > 1 && /^\s*```[\w+#-]*$/.test(code[0] ?? '') && code.at(-1)?.trim() === '```'
  return (isFenced ? code.slice(1, -1) : code).join('\n').replace(/^\n+/, '').trimEnd()
}

/** Whether the text can stand in place of exactly these lines. `withoutBrokenSuggestion` then judges the whole file. */
export const fitsExactly = (path: string, suggestion: string, file: string[], range: LineRange): boolean =>
  suggestion.length <= MAX_CLICKABLE_LENGTH && fitsInPlace(editOf(path, suggestion, file, range))

const applySuggestion = (suggestion: string, file: string[], { startLine, endLine }: LineRange): string =>
  `${[...file.slice(0, startLine - 1), suggestion, ...file.slice(endLine)].join('\n')}\n`

/** Undefined where there is no parser for the file. */
async function syntaxErrors(path: string, text: string, syntax: Syntax): Promise<number | undefined> {
  if (/\.ya?ml$/i.test(path) && text.length <= MAX_YAML_LENGTH)
    return parseAllDocuments(text, { logLevel: 'silent' }).flatMap(document => document.errors).length
  if (!/\.(json|ipynb)$/i.test(path)) return (await syntax.outline(path, text))?.errors
  try {
    JSON.parse(text)
    return 0
  } catch {
    return 1
  }
}

const asSketch = ({ suggestion, ...finding }: Finding): Finding => ({ ...finding, sketch: suggestion })

/** One click needs a file that parses cleanly afterwards, or else a fix that is plainly an edit of its lines. */
export async function withoutBrokenSuggestion(finding: Finding, head: Snapshot, syntax: Syntax): Promise<Finding> {
  const { path, suggestion } = finding
  if (suggestion === undefined) return finding
  const text = await head.read(path)
  if (text === undefined) return asSketch(finding)
  const lines = splitLines(text)
  const before = await syntaxErrors(path, text, syntax)
  const after = await syntaxErrors(path, applySuggestion(suggestion, lines, finding), syntax)
  if (before !== undefined && (after ?? Infinity) > before) return asSketch(finding)
  const edit = editOf(path, suggestion, lines, finding)
  // Inside a long string or markup anything parses, so the parser is believed only about lines that look like code.
  const isParsed = after === 0 && !PARSES_PROSE.test(path) && edit.added.every(hasCodeShape)
  return isParsed || isEditOfOriginal(edit) ? finding : asSketch(finding)
}

/** Two fixes of the same lines cannot both be applied. The gravest keeps its one click, and the others become sketches. */
export function withoutOverlappingSuggestions(findings: Finding[]): Finding[] {
  const taken = new Set<string>()
  const overlapping = new Set<Finding>()
  for (const finding of findings.filter(isStanding).sort(bySeverityThenPlace)) {
    if (finding.suggestion === undefined) continue
    const { path, startLine, endLine } = finding
    const lines = Array.from({ length: endLine - startLine + 1 }, (_, index) => `${startLine + index}:${path}`)
    if (lines.some(line => taken.has(line))) overlapping.add(finding)
    else for (const line of lines) taken.add(line)
  }
  return findings.map(finding => (overlapping.has(finding) ? asSketch(finding) : finding))
}
