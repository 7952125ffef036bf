import { type Hunk, isChanged, type LineRange, overlaps } from '../domain/change.ts'
import { sumBy } from '../domain/collections.ts'
import { around, contains, lineRange, sizeOf, within } from '../domain/line-ranges.ts'
import { isNotebook } from '../domain/notebook.ts'
import type { Definition, Outline } from '../domain/syntax.ts'
import type { Excerpt } from './candidates.ts'
import { functionAround } from './layout.ts'
import { isComment, type SourceFile } from './source-file.ts'
import { LINES, RANK } from './tuning.ts'

/** A function shorter than this gives too little context, so a larger one around it is preferred. */
const MIN_CLOSURE_LINES = 8

type Scope = Definition | (LineRange & { kind: 'closure' })

/** The range of each run of added lines. For a pure removal, it is the two lines on either side of the gap. */
export function changedRuns(hunks: Hunk[]): LineRange[] {
  const runs: LineRange[] = []
  for (const { lines } of hunks) {
    let run: LineRange | undefined
    for (const [index, line] of lines.entries()) {
      if (line.kind === 'added') run = { startLine: run?.startLine ?? line.newLine, endLine: line.newLine }
      const next = lines[index + 1]
      if (!isChanged(line) || (next && isChanged(next))) continue
      runs.push(run ?? { startLine: line.newLine - 1, endLine: line.newLine })
      run = undefined
    }
  }
  return runs
}

export const plainWindows = (source: SourceFile, runs: LineRange[]): Excerpt[] =>
  runs.flatMap(run => [
    // The half window ranks higher, so that every change gets some context on a tight budget.
    { rank: RANK.window, source, ranges: [around(run, LINES.window / 2)] },
    { rank: RANK.scope, source, ranges: [around(run, LINES.window)] },
  ])

export const headerOf = ({ startLine, headerEndLine }: Definition): LineRange => ({
  startLine: Math.max(startLine, headerEndLine - LINES.header + 1),
  endLine: headerEndLine,
})

/** The comment, and any decorators, directly above a line. */
function commentAbove({ lines }: SourceFile, line: number): LineRange[] {
  let startLine = line
  const leads = (text = ''): boolean => isComment(text) || /^\s*(?:@|#\[)/.test(text)
  while (line - startLine <= LINES.comment && leads(lines[startLine - 2])) startLine--
  return line - startLine > LINES.comment ? [] : [{ startLine, endLine: line - 1 }]
}

/** Picks the scope to show from `chain`, outermost first. A named function wins over the callbacks inside it. */
function mainScope(chain: Scope[]): Scope | undefined {
  return (
    chain.findLast(scope => scope.kind === 'function' && sizeOf(scope) >= MIN_CLOSURE_LINES) ??
    chain.findLast(scope => scope.kind === 'closure' && sizeOf(scope) >= MIN_CLOSURE_LINES) ??
    chain.findLast(scope => scope.kind === 'function') ??
    chain.findLast(scope => sizeOf(scope) > 1)
  )
}

function scopeExcerpts(source: SourceFile, run: LineRange, scope: Scope, chain: Scope[]): Excerpt[] {
  const excerpt = (rank: number, ...ranges: LineRange[]): Excerpt => ({ rank, source, ranges })
  const window = (margin: number): LineRange => within(around(run, margin), scope)
  const outer = chain.slice(0, chain.indexOf(scope))
  const headers = excerpt(
    RANK.header,
    ...outer.map(each => lineRange(each.kind === 'closure' ? each.startLine : each.headerEndLine)),
    scope.kind === 'closure' ? lineRange(scope.startLine) : headerOf(scope),
  )
  const size = sizeOf(scope)
  if (scope.kind === 'type' || scope.kind === 'value') {
    return [headers, excerpt(RANK.usedType, size <= LINES.shortScope ? scope : window(LINES.window))]
  }
  return [
    headers,
    excerpt(RANK.window, window(LINES.window)),
    excerpt(RANK.wideWindow, window(LINES.wideWindow)),
    excerpt(RANK.scopeComment, ...commentAbove(source, scope.startLine)),
    ...(size <= LINES.scope ? [excerpt(size <= LINES.shortScope ? RANK.shortScope : RANK.scope, scope)] : []),
  ]
}

/** The definitions and the anonymous functions, each before those nested in it. */
function scopesOf({ definitions, closures }: Outline): Scope[] {
  return [...definitions, ...closures.map((range): Scope => ({ ...range, kind: 'closure' }))].sort(
    (a, b) => a.startLine - b.startLine || b.endLine - a.endLine,
  )
}

/** Each function that a run of changed lines lies in, whole and with the comment above it. */
export function changedFunctions(source: SourceFile, runs: LineRange[]): Excerpt[] {
  const excerpt = (...ranges: LineRange[]): Excerpt => ({ rank: RANK.scope, source, ranges })
  if (!source.outline)
    return runs.flatMap(run => {
      const byIndentation = functionAround(source.lines, run.startLine)
      return [excerpt(around(run, LINES.unparsedWindow)), ...(byIndentation ? [excerpt(byIndentation)] : [])]
    })
  const scopes = scopesOf(source.outline)
  const ends = runs.flatMap(run => [run.startLine, run.endLine])
  return [...new Set(ends.map(line => mainScope(scopes.filter(scope => contains(scope, line)))))].flatMap(scope =>
    scope?.kind === 'function' || scope?.kind === 'closure'
      ? excerpt(scope, ...commentAbove(source, scope.startLine))
      : [],
  )
}

/** Excerpts of the function or type around each run, in growing sizes from its header to its whole body. */
export function enclosingExcerpts(source: SourceFile, runs: LineRange[]): Excerpt[] {
  const { outline } = source
  if (!outline) return plainWindows(source, runs)
  const scopes = scopesOf(outline)

  return runs.flatMap(run => {
    const touched = scopes.filter(scope => overlaps(scope, run))
    const isInRun = (scope: Scope): boolean => contains(run, scope.startLine) && contains(run, scope.endLine)
    const addsFunction = touched.some(scope => scope.kind === 'function' && isInRun(scope))
    // The run itself is in the diff already, so only the scopes at its two ends matter.
    return [...new Set([run.startLine, run.endLine])].flatMap(line => {
      const chain = touched.filter(scope => contains(scope, line))
      const scope = mainScope(chain)
      // A new function needs the name of its class, but not its neighbours.
      if (scope?.kind === 'type' && addsFunction) return scopeExcerpts(source, run, scope, chain).slice(0, 1)
      if (scope) return scopeExcerpts(source, run, scope, chain)
      const text = source.lines[line - 1] ?? ''
      const isStatement = text.trim() !== '' && !isComment(text) && chain.length === 0
      const isImport = outline.imports.some(range => overlaps(range, lineRange(line), 1))
      return isStatement && !isImport && !addsFunction ? plainWindows(source, [lineRange(line)]) : []
    })
  })
}

/** Excerpts for the file as a whole: all of a notebook or of a file of up to `maxLines`, and the imports if there are few. */
export function fileExcerpts(source: SourceFile, maxLines: number): Excerpt[] {
  const whole = { startLine: 1, endLine: source.lines.length }
  const imports = source.outline?.imports ?? []
  // Showing the blank lines between groups of imports costs fewer tokens than marking the gaps.
  const joined = imports.map((range, index) => {
    const next = imports[index + 1]
    return next && overlaps(range, next, 2) ? { ...range, endLine: next.startLine } : range
  })
  return [
    ...(sizeOf(whole) <= maxLines || isNotebook(source.path)
      ? [{ rank: RANK.wholeFile, source, ranges: [whole] }]
      : []),
    ...(sumBy(imports, sizeOf) <= LINES.imports ? [{ rank: RANK.imports, source, ranges: joined }] : []),
  ]
}
