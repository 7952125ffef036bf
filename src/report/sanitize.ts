import type { Nodes } from 'mdast'
import { toMarkdown, type Options } from 'mdast-util-to-markdown'
import { plainLanguage, withoutQuickActions } from './sanitize-syntax.ts'
import { sanitizeBlocks, sanitizePhrase } from './sanitize-tree.ts'
import { clip, oneLine, printable } from './text.ts'

/** The parser takes quadratic time on deep nesting, so its input is limited. */
const MAX_TEXT_LENGTH = 8000
const MAX_INLINE_LENGTH = 1000
const MAX_RENDERED_LENGTH = 2 * MAX_TEXT_LENGTH
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){12}/m

const MARKDOWN_OPTIONS: Options = {
  bullet: '-',
  unsafe: [
    // The end of a link label, tables and strikethrough.
    ...[']', '|', '~'].map(character => ({ character, inConstruct: 'phrasing' as const })),
    { character: ':', after: '-', atBreak: true },
  ],
}

/** GitHub's parser miscounts very long runs of backticks, which would let code out of its fence. */
const safeToFence = (text: string): string => printable(text).replace(/`{32}(?=`)/g, '$& ')

/** Plumbline finds its hidden markers by searching the raw comment, so this must run on the final Markdown. */
const withoutMarkers = (markdown: string): string => markdown.replace(/<!--(?=\s*plumbline)/gi, '<! --')

const defuse = (markdown: string): string => withoutQuickActions(withoutMarkers(markdown))

const write = (tree: Nodes): string => defuse(toMarkdown(tree, MARKDOWN_OPTIONS).replace(/\n$/, ''))

/**
 * Untrusted Markdown, safe to post between blank lines. Paragraphs, lists, emphasis and code keep their form;
 * nothing in the result notifies, links, embeds or hides. Reads 8,000 characters and writes at most 16,000.
 */
export function sanitizeMarkdown(text: string): string {
  const source = safeToFence(clip(text, MAX_TEXT_LENGTH))
  if (DEEP_NESTING.test(source)) return codeBlock(source)
  const markdown = write({ type: 'root', children: sanitizeBlocks(source) })
  return markdown.length <= MAX_RENDERED_LENGTH ? markdown : codeBlock(source)
}

/** Untrusted Markdown on one line, safe in a list item, bold text or a link label. Reads 1,000 characters. */
export function sanitizeInline(text: string): string {
  const children = sanitizePhrase(safeToFence(oneLine(clip(text, MAX_INLINE_LENGTH))))
  // In a label that starts a line, `]:` makes a link definition even from inside a code span.
  return write({ type: 'paragraph', children }).replaceAll(']:', '] :')
}

export function codeSpan(text: string): string {
  return write({ type: 'inlineCode', value: safeToFence(text).replaceAll('\n', ' ') || ' ' })
}

export function codeBlock(text: string, language?: string): string {
  return write({ type: 'code', lang: plainLanguage(language), value: safeToFence(text) })
}

/** A one-click suggestion. Undefined when the code could not be posted both unchanged and safely. */
export function suggestionBlock(code: string, info = 'suggestion'): string | undefined {
  if (defuse(safeToFence(code)) !== code) return undefined
  return write({ type: 'code', lang: info, value: code })
}

/** Untrusted text for a terminal or an Actions log, whose runner obeys `::` at a line's start and `##[` anywhere. */
export function sanitizeLog(text: string): string {
  return printable(text)
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/^([^\S\n]*):(?=:)/gm, '$1: ')
    .replaceAll('##[', '## [')
}

/** Makes untrusted text safe to print as one line of a terminal or a CI log. */
export const safeLine = (text: string): string => sanitizeLog(oneLine(text))
