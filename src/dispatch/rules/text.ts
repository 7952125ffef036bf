import { estimateTokens } from '../../domain/tokens.ts'

/** The front matter keeps its leading lines as blanks, so that line numbers in YAML errors match the file. */
export function splitFrontMatter(text: string): { frontMatter: string; body: string; unclosed: boolean } {
  const lines = text.split(/\r\n?|\n/)
  const opening = lines.findIndex(line => line.trim() !== '')
  const isFence = (line: string | undefined): boolean => line?.trim() === '---'
  const closing = isFence(lines[opening]) ? lines.findIndex((line, index) => index > opening && isFence(line)) : -1
  const header = lines.slice(0, closing).fill('', 0, opening + 1)
  const body = lines.slice(closing + 1).join('\n')
  return {
    frontMatter: closing === -1 ? '' : header.join('\n'),
    body: body.trim(),
    unclosed: isFence(lines[opening]) && closing === -1,
  }
}

/** Removes the front matter of another tool's file. Prose between two `---` lines is not front matter, and stays. */
export function withoutFrontMatter(text: string): string {
  const { frontMatter, body } = splitFrontMatter(text)
  const isText = /^(?![\w-]+:|[#\]])\S/m.test(frontMatter) && !/^\s*[a-z][\w-]*:/.test(frontMatter)
  return isText ? `${frontMatter.trim()}\n${body}` : body
}

interface Block {
  text: string
  isCode: boolean
}

/** Splits text into lines, keeping each fenced code block in one piece. */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = []
  let fence: string | undefined
  for (const line of text.split('\n')) {
    const last = blocks.at(-1)
    if (fence && last) {
      last.text += `\n${line}`
      if (line.trim().startsWith(fence)) fence = undefined
    } else {
      fence = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1]
      blocks.push({ text: line, isCode: fence !== undefined })
    }
  }
  return blocks
}

/**
 * Shortens Markdown. The start of every section is kept, since any section may hold the rules. Code blocks and tables
 * are dropped first, because they are mostly commands and links.
 */
export function shorten(text: string, maxTokens: number): string {
  let intoSection = 0
  const blocks = blocksOf(text).map(block => {
    const tokens = estimateTokens(block.text) + 1
    if (/^#{1,6} /.test(block.text)) intoSection = 0
    const isProse = !block.isCode && !/^\s*\|/.test(block.text)
    if (isProse) intoSection += tokens
    return { text: block.text, tokens, rank: isProse ? intoSection : Number.MAX_SAFE_INTEGER }
  })
  let left = maxTokens
  for (const block of blocks.toSorted((a, b) => a.rank - b.rank)) {
    if (block.tokens > left) {
      const start = block.text.slice(0, Math.max(Math.floor((block.text.length * (left - 2)) / block.tokens), 0))
      block.text = block.rank === Number.MAX_SAFE_INTEGER || !start ? '' : `${start.replace(/\p{Cs}$/u, '')}…`
    }
    left -= block.tokens
  }
  const joined = blocks.map(block => block.text).join('\n')
  const kept = joined.replace(/\n{3,}/g, '\n\n').trim()
  const excess = estimateTokens(kept) - maxTokens
  return excess > 0 && maxTokens > excess ? shorten(kept, maxTokens - excess) : kept
}
