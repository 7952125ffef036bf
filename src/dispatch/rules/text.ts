import { posix } from 'node:path'
import { bodyOf } from '../../config/yaml.ts'
import type { TextFile } from '../../domain/rule.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import type { RuleReader } from './links.ts'

/** The limit for one instruction file or imported file. Estimates run high on prose: this is 8,000 real tokens. */
export const MAX_FILE_TOKENS = 12_000
const MAX_IMPORT_DEPTH = 5
/** Matches `@file.md`. The first alternative consumes code spans, so that an `@` inside one is ignored. */
const IMPORT = /`[^`]*`|(?<![^\s(*])@([^\s@`]+\.(?:md[cx]?|markdown|txt|rst|adoc))\b/gi

interface Block {
  text: string
  isCode: boolean
}

/** Splits text into lines, keeping each fenced code block in one piece. */
function blocksOf(text: string): Block[] {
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
export function shortened(text: string, maxTokens: number): string {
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
  const kept = blocks
    .map(block => block.text)
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
  const excess = estimateTokens(kept) - maxTokens
  return excess > 0 && maxTokens > excess ? shortened(kept, maxTokens - excess) : kept
}

export interface ImportedText {
  text: string
  /** The file, or one that it imports, was shortened. */
  cut: boolean
  /** The imports that could not be read, each with the file that names it. */
  unread: string[]
}

/**
 * Replaces each `@docs/style.md` with that file's text. The file is looked for beside the importing file, then from the
 * root. Files for which `isGiven` is true reach the model anyway and are not repeated.
 */
export async function withImports(
  file: TextFile,
  read: RuleReader,
  isGiven: (path: string) => boolean = () => false,
): Promise<ImportedText> {
  const [seen, unread]: [Set<string>, string[]] = [new Set([file.path]), []]
  let cut = false

  async function imported(named: string, from: string, depth: number): Promise<string | undefined> {
    for (const candidate of new Set([posix.join(posix.dirname(from), named), posix.join('.', named)])) {
      const { path, text } = await read(candidate)
      if (seen.has(path) || isGiven(path)) return ''
      if (text === undefined || depth >= MAX_IMPORT_DEPTH) continue
      seen.add(path)
      return expanded({ path, text: bodyOf(text) }, depth + 1)
    }
    unread.push(`${named} (in ${from})`)
    return undefined
  }

  async function expanded({ path, text }: TextFile, depth: number): Promise<string> {
    const isTooLong = estimateTokens(text) > MAX_FILE_TOKENS
    cut ||= isTooLong
    const parts: string[] = []
    for (const block of blocksOf(isTooLong ? shortened(text, MAX_FILE_TOKENS) : text)) {
      const names = block.isCode ? [] : [...block.text.matchAll(IMPORT)].flatMap(match => match[1] ?? [])
      const texts: string[] = []
      for (const named of names) {
        const found = await imported(named, path, depth)
        if (found !== undefined) texts.push(found)
      }
      const isOnlyImport = texts.length === 1 && block.text.trim() === `@${names[0]}`
      parts.push(...(isOnlyImport ? texts : [block.text, ...texts.filter(Boolean)]))
    }
    return parts.join('\n').trim()
  }

  const text = await expanded(file, 0)
  return { text, cut, unread }
}
