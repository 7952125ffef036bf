import { splitLines, type LineRange } from '../domain/change.ts'
import { bySeverityThenPlace, isStanding, type Finding } from '../domain/finding.ts'
import { normalised } from '../domain/fingerprint.ts'
import { MAX_LINE_LENGTH } from '../domain/limits.ts'
import type { Snapshot } from '../domain/repository.ts'
import { hasMask } from '../domain/secrets.ts'
import type { Syntax } from '../domain/syntax.ts'

const MAX_LENGTH = 6000
const STRINGS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'/g

const indentOf = (line = ''): string => /^[ \t]*/.exec(line)?.[0] ?? ''
const firstCode = (lines: string[]): string | undefined => lines.find(line => line.trim())

function bracketBalance(lines: string[]): string {
  const code = lines.join('\n').replace(STRINGS, '')
  return ['{}', '()', '[]'].map(([open = '', close = '']) => code.split(open).length - code.split(close).length).join()
}

export function cleanSuggestion(text: string): string | undefined {
  const unfenced = /^\s*```[\w+-]*\n([^]*)\n```\s*$/.exec(text)?.[1] ?? text
  return unfenced.length > MAX_LENGTH ? undefined : unfenced.replaceAll('\r\n', '\n').replace(/^\n+/, '').trimEnd()
}

/** Whether replacing exactly these lines with the text is safe to offer as one click. */
export function fitsExactly(suggestion: string, file: string[], { startLine, endLine }: LineRange): boolean {
  const [original, replacement] = [file.slice(startLine - 1, endLine), suggestion.split('\n')]
  const repeatsNeighbour = (
    neighbour: string | undefined,
    edge: string | undefined,
    was: string | undefined,
  ): boolean => !!neighbour?.trim() && neighbour === edge && normalised(was ?? '') !== normalised(neighbour)
  return (
    // The model did not see what a mask or a cut hid, and would overwrite it.
    ![...original, ...replacement].some(
      line => hasMask(line) || line.includes('\uFFFD') || line.length > MAX_LINE_LENGTH,
    ) &&
    indentOf(firstCode(replacement)) === indentOf(firstCode(original)) &&
    bracketBalance(replacement) === bracketBalance(original) &&
    !repeatsNeighbour(file[startLine - 2], replacement[0], original[0]) &&
    !repeatsNeighbour(file[endLine], replacement.at(-1), original.at(-1))
  )
}

export const applySuggestion = (suggestion: string, file: string[], { startLine, endLine }: LineRange): string =>
  `${[...file.slice(0, startLine - 1), suggestion, ...file.slice(endLine)].join('\n')}\n`

/** The comment stays when its suggestion goes. */
export async function withoutBrokenSuggestion(finding: Finding, head: Snapshot, syntax: Syntax): Promise<Finding> {
  const text = finding.suggestion === undefined ? undefined : await head.read(finding.path)
  if (text === undefined || finding.suggestion === undefined) return finding
  const before = await syntax.outline(finding.path, text)
  const after = await syntax.outline(finding.path, applySuggestion(finding.suggestion, splitLines(text), finding))
  return before && after && after.errors > before.errors ? { ...finding, suggestion: undefined } : finding
}

const asSketch = ({ suggestion, ...finding }: Finding): Finding => ({ ...finding, sketch: suggestion })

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
