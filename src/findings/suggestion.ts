import { parseAllDocuments } from 'yaml'
import { parseJson } from '../agent/json.ts'
import { type LineRange, splitLines } from '../domain/change.ts'
import { bySeverityThenPlace, type Finding, isOpen } from '../domain/finding.ts'
import { isNotebook } from '../domain/notebook.ts'
import type { Snapshot } from '../domain/repository.ts'
import type { Syntax } from '../domain/syntax.ts'
import { describeEdit, fitsInPlace, isEditOfOriginal } from './suggestion-checks.ts'
import { withOccurrence } from './suggestion-place.ts'

/** A longer fix is still shown, but is too long to apply safely with one click. */
const MAX_CLICKABLE_LENGTH = 6000
const MAX_YAML_LENGTH = 200_000
const YAML = /\.ya?ml$/i
const BARE_WORDS = 'a b c d'

export function cleanSuggestion(text: string): string {
  const lines = text.replaceAll('\r\n', '\n').trimEnd().split('\n')
  const firstCodeLine = lines.findIndex(line => line.trim())
  const code = lines.slice(Math.max(firstCodeLine, 0))
  const isFenced = code.length > 1 && /^\s*```[\w+#-]*$/.test(code[0] ?? '') && code.at(-1)?.trim() === '```'
  return (isFenced ? code.slice(1, -1) : code).join('\n').replace(/^\n+/, '').trimEnd()
}

/** Whether the text can stand in place of exactly these lines. `withoutBrokenSuggestion` then judges the whole file. */
export const fitsExactly = (path: string, suggestion: string, file: string[], range: LineRange): boolean =>
  !isNotebook(path) &&
  suggestion.length <= MAX_CLICKABLE_LENGTH &&
  fitsInPlace(describeEdit(path, suggestion, file, range))

const applySuggestion = (suggestion: string, file: string[], { startLine, endLine }: LineRange): string =>
  `${[...file.slice(0, startLine - 1), suggestion, ...file.slice(endLine)].join('\n')}\n`

/** Returns undefined if there is no parser for the file. */
async function countSyntaxErrors(path: string, text: string, syntax: Syntax): Promise<number | undefined> {
  if (YAML.test(path) && text.length <= MAX_YAML_LENGTH)
    return parseAllDocuments(text, { logLevel: 'silent' }).flatMap(document => document.errors).length
  if (!/\.json$/i.test(path)) return (await syntax.outline(path, text))?.errors
  return parseJson(text) === undefined ? 1 : 0
}

const asSketch = ({ suggestion, ...finding }: Finding): Finding => ({ ...finding, sketch: suggestion })

/**
 * Turns a suggestion into a sketch if it adds syntax errors. It must also either be a plain edit of its lines, or leave
 * a file that parses cleanly.
 */
export async function withoutBrokenSuggestion(finding: Finding, head: Snapshot, syntax: Syntax): Promise<Finding> {
  const { path, suggestion } = finding
  if (suggestion === undefined) return finding
  const text = await head.read(path)
  if (text === undefined) return asSketch(finding)
  const lines = splitLines(text)
  const errorsWith = (code: string): Promise<number | undefined> =>
    countSyntaxErrors(path, applySuggestion(code, lines, finding), syntax)
  const [before, after] = [await countSyntaxErrors(path, text, syntax), await errorsWith(suggestion)]
  if (before !== undefined && (after ?? Infinity) > before) return asSketch(finding)
  if (isEditOfOriginal(describeEdit(path, suggestion, lines, finding))) return withOccurrence(finding, lines)
  // A sentence parses in YAML, Ruby, markup and long strings, so a clean parse counts only where bare words fail.
  const isParsed = after === 0 && !YAML.test(path) && !!(await errorsWith(BARE_WORDS))
  return isParsed ? withOccurrence(finding, lines) : asSketch(finding)
}

/** Two fixes of the same lines cannot both be applied, so all but that of the most severe finding become sketches. */
export function withoutOverlappingSuggestions(findings: Finding[]): Finding[] {
  const taken = new Set<string>()
  const overlapping = new Set<Finding>()
  for (const finding of findings.filter(isOpen).sort(bySeverityThenPlace)) {
    if (finding.suggestion === undefined) continue
    const { path, startLine, endLine } = finding
    const lines = Array.from({ length: endLine - startLine + 1 }, (_, index) => `${startLine + index}:${path}`)
    if (lines.some(line => taken.has(line))) overlapping.add(finding)
    else for (const line of lines) taken.add(line)
  }
  return findings.map(finding => (overlapping.has(finding) ? asSketch(finding) : finding))
}
