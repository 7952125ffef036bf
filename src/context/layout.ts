// Finds blocks by their indentation, for code that no grammar reads.
import type { LineRange } from '../domain/change.ts'
import { isComment } from './source-file.ts'

const MAX_COMMENT_LINES = 25
const UNINDENTED_BODY_LINES = 8
/** Preprocessor lines and labels stand at the margin, however deep the code around them is. */
const OUTSIDE_LAYOUT = /^(?:\s*$|#|\w+:\s*$)/
const CONTINUES_HEADER = /^\s*(?:\{|[)\]].*(?:[{:=(]|\bdo)\s*$|\)\s*$|where\b)/
const CLOSES = /^\s*(?:[})\]]|end\w*\b|fi\b|done\b|esac\b)/
const FUNCTION_HEADER = /^\s*(?:[\w@]+ +)*(?:fn|fun|func|function!?|def!?|defp|sub|proc|test) |^[A-Za-z_][^=;]*\(/
/** Decorators, and the comments of Lua, SQL, Lisp and Vim script. */
const OTHER_LEADING_LINE = /^\s*(?:@|#\[|-- |;|" )/

const indentOf = (text: string): number => text.replace(/^\t+/, tabs => ' '.repeat(tabs.length * 8)).search(/\S/)

/** A line with the more deeply indented lines below it, and the line that closes them. */
export function blockAt(lines: string[], startLine: number): LineRange {
  const first = lines[startLine - 1] ?? ''
  let endLine = startLine
  if (first.endsWith('\\')) {
    while (lines[endLine - 1]?.endsWith('\\')) endLine++
    return { startLine, endLine }
  }
  for (let line = startLine + 1; line <= lines.length; line++) {
    const text = lines[line - 1] ?? ''
    if (OUTSIDE_LAYOUT.test(text)) continue
    const depth = indentOf(text) - indentOf(first)
    const goesOn = depth > 0 || (depth === 0 && CONTINUES_HEADER.test(text))
    if (goesOn || (depth === 0 && CLOSES.test(text))) endLine = line
    if (!goesOn) break
  }
  const hasFlatBody = endLine === startLine && FUNCTION_HEADER.test(first) && !/[;}]\s*$/.test(first)
  return { startLine, endLine: hasFlatBody ? startLine + UNINDENTED_BODY_LINES : endLine }
}

/** The nearest block around a line that looks like a function. */
export function functionAround(lines: string[], line: number): LineRange | undefined {
  let indent = indentOf(lines[line - 1] ?? '')
  for (let above = line - 1; above >= 1; above--) {
    const text = lines[above - 1] ?? ''
    if (OUTSIDE_LAYOUT.test(text) || isComment(text) || CONTINUES_HEADER.test(text) || indentOf(text) >= indent)
      continue
    indent = indentOf(text)
    if (!FUNCTION_HEADER.test(text)) continue
    const block = blockAt(lines, above)
    if (block.endLine >= line) return block
  }
  return undefined
}

/** Extends a range over the comment and the decorators directly above it. */
export function withComment(lines: string[], range: LineRange): LineRange {
  const leads = (text = ''): boolean => isComment(text) || OTHER_LEADING_LINE.test(text)
  let { startLine } = range
  while (range.startLine - startLine < MAX_COMMENT_LINES && leads(lines[startLine - 2])) startLine--
  return { startLine, endLine: range.endLine }
}
