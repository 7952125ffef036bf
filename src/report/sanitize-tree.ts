import type { BlockContent, Nodes, PhrasingContent, RootContent } from 'mdast'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { activeOffsets, plainLanguage } from './sanitize-syntax.ts'

/** The parser reads these as ordinary text, so that `List<T>` and `jobs[0](x)` reach the reader as written. */
const READ_AS_TEXT = [
  'autolink',
  'characterReference',
  'definition',
  'htmlFlow',
  'htmlText',
  'labelEnd',
  'labelStartImage',
  'labelStartLink',
  'setextUnderline',
]
const BLOCK_SYNTAX = ['blockQuote', 'codeFenced', 'codeIndented', 'headingAtx', 'list', 'thematicBreak']
const MAX_DEPTH = 6

/** Only ASCII and Latin letters: many other scripts put no space between words, and none of them starts a reference. */
const WORD = /(?:(?![()[\]<>"',;])[!-~\p{sc=Latin}\u0300-\u036f])+/gu
const CLOSING_PUNCTUATION = /[.:!?]{1,3}$/

const textNode = (value: string): PhrasingContent => ({ type: 'text', value })

const sourceOf = (node: Nodes, source: string): string =>
  source.slice(node.position?.start.offset, node.position?.end.offset)

/** Joins adjacent nodes of one type, since two texts could form a mention and two code spans would run together. */
function joinAdjacent(nodes: PhrasingContent[]): PhrasingContent[] {
  const result: PhrasingContent[] = []
  for (const node of nodes) {
    const last = result.at(-1)
    if ('value' in node && last?.type === node.type) last.value += node.value
    else if (!('value' in node) || node.value) result.push(node)
  }
  return result
}

function forgeSyntaxAsCode(value: string, startsLine: boolean): PhrasingContent[] {
  const active = activeOffsets(value, startsLine)
  const nodes: PhrasingContent[] = []
  let end = 0
  for (const { 0: word, index } of value.matchAll(WORD)) {
    if (!word.split('').some((_, offset) => active.has(index + offset))) continue
    const code = word.replace(CLOSING_PUNCTUATION, '')
    nodes.push(textNode(value.slice(end, index)), { type: 'inlineCode', value: code })
    end = index + code.length
  }
  return [...nodes, textNode(value.slice(end))]
}

const escapeForgeSyntax = (nodes: PhrasingContent[]): PhrasingContent[] =>
  joinAdjacent(
    joinAdjacent(nodes).flatMap((node, index) =>
      node.type === 'text' ? forgeSyntaxAsCode(node.value, index === 0) : node,
    ),
  )

/** `__init__` and `a*b*c` are code that the model did not mark as such. */
function isAccidentalEmphasis(node: Nodes, source: string): boolean {
  const start = node.position?.start.offset ?? 0
  return source.startsWith('__', start) || /\w/.test(source.charAt(start - 1))
}

function sanitizeInlineNodes(
  nodes: PhrasingContent[],
  source: string,
  emphasis: boolean,
  depth = 0,
): PhrasingContent[] {
  return nodes.flatMap((node): PhrasingContent | PhrasingContent[] => {
    if (node.type === 'text') return textNode(node.value)
    if (node.type === 'break') return textNode('\n')
    if (node.type === 'inlineCode') return { type: 'inlineCode', value: node.value.replaceAll('\n', ' ') }
    if (node.type !== 'emphasis' && node.type !== 'strong') return textNode(sourceOf(node, source))
    if (depth >= MAX_DEPTH || isAccidentalEmphasis(node, source)) return textNode(sourceOf(node, source))
    const children = sanitizeInlineNodes(node.children, source, emphasis, depth + 1)
    return emphasis ? { type: node.type, children: escapeForgeSyntax(children) } : children
  })
}

function sanitizeBlockNodes(nodes: RootContent[], source: string, depth = 0): BlockContent[] {
  return nodes.flatMap((node): BlockContent | BlockContent[] => {
    if (node.type === 'thematicBreak') return []
    if (node.type === 'code') return { type: 'code', lang: plainLanguage(node.lang), value: node.value }
    if (node.type === 'paragraph' || node.type === 'heading') {
      const children = escapeForgeSyntax(sanitizeInlineNodes(node.children, source, true))
      return children.length > 0 ? { type: 'paragraph', children } : []
    }
    if (node.type === 'blockquote' && depth < MAX_DEPTH) return sanitizeBlockNodes(node.children, source, depth + 1)
    if (node.type === 'list' && depth < MAX_DEPTH) {
      const children = node.children.map(item => ({
        ...item,
        children: sanitizeBlockNodes(item.children, source, depth + 1),
      }))
      return { ...node, children }
    }
    return { type: 'code', value: sourceOf(node, source) }
  })
}

const parse = (source: string, disabled: string[]): RootContent[] =>
  fromMarkdown(source, { extensions: [{ disable: { null: disabled } }] }).children

/** Keeps only paragraphs, lists, emphasis and code, and turns every word that a forge would act on into code. */
export const sanitizeBlocks = (source: string): BlockContent[] =>
  sanitizeBlockNodes(parse(source, READ_AS_TEXT), source)

/** Keeps only text and code spans. Emphasis is removed, since it would clash with emphasis around the phrase. */
export function sanitizePhrase(line: string): PhrasingContent[] {
  const [paragraph] = parse(line, [...READ_AS_TEXT, ...BLOCK_SYNTAX])
  return paragraph?.type === 'paragraph' ? escapeForgeSyntax(sanitizeInlineNodes(paragraph.children, line, false)) : []
}
