import { posix } from 'node:path'
import { resolveLinks, type LinkReader } from '../../domain/links.ts'
import type { Snapshot } from '../../domain/repository.ts'
import type { TextFile } from '../../domain/rule.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { blocksOf, withoutFrontMatter, shorten } from './text.ts'

/** The limit for one instruction file or imported file. Estimates run high on prose: this is 8,000 real tokens. */
export const MAX_FILE_TOKENS = 12_000
const MAX_IMPORT_DEPTH = 5
/** Matches `@file.md`. The first alternative consumes code spans, so that an `@` inside one is ignored. */
const IMPORT = /`[^`]*`|(?<![^\s(*])@([^\s@`]+\.(?:md[cx]?|markdown|txt|rst|adoc))\b/gi
/** A link to a folder is followed only if it is one of the folders in which tools keep rules. */
const RULE_FOLDER = /(^|\/)\.(claude|cursor|github)($|\/(rules|instructions|plumbline)($|\/))/i

/** The paths that exist only through a link: each link, and the files of a linked rule folder. */
export async function linkedPaths(snapshot: Snapshot): Promise<string[]> {
  const links = (await snapshot.links?.paths()) ?? []
  const all = [...(await snapshot.paths()), ...links]
  const inFolders = links
    .filter(link => RULE_FOLDER.test(link))
    .map(async link => {
      const folder = await resolveLinks(snapshot, link)
      if (folder === undefined) return []
      return all.filter(path => path.startsWith(`${folder}/`)).map(path => link + path.slice(folder.length))
    })
  return [...links, ...(await Promise.all(inFolders)).flat()]
}

interface ImportedText {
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
export async function inlineImports(
  file: TextFile,
  read: LinkReader,
  isGiven: (path: string) => boolean = () => false,
): Promise<ImportedText> {
  const [seen, unread]: [Set<string>, string[]] = [new Set([file.path]), []]
  let cut = false

  async function readImport(named: string, from: string, depth: number): Promise<string | undefined> {
    for (const candidate of new Set([posix.join(posix.dirname(from), named), posix.join('.', named)])) {
      const { path, text } = await read(candidate)
      if (seen.has(path) || isGiven(path)) return ''
      if (text === undefined || depth >= MAX_IMPORT_DEPTH) continue
      seen.add(path)
      return expand({ path, text: withoutFrontMatter(text) }, depth + 1)
    }
    unread.push(`${named} (in ${from})`)
    return undefined
  }

  async function expand({ path, text }: TextFile, depth: number): Promise<string> {
    const isTooLong = estimateTokens(text) > MAX_FILE_TOKENS
    cut ||= isTooLong
    const parts: string[] = []
    for (const block of blocksOf(isTooLong ? shorten(text, MAX_FILE_TOKENS) : text)) {
      const names = block.isCode ? [] : [...block.text.matchAll(IMPORT)].flatMap(match => match[1] ?? [])
      const texts: string[] = []
      for (const named of names) {
        const found = await readImport(named, path, depth)
        if (found !== undefined) texts.push(found)
      }
      const isOnlyImport = texts.length === 1 && block.text.trim() === `@${names[0]}`
      parts.push(...(isOnlyImport ? texts : [block.text, ...texts.filter(Boolean)]))
    }
    return parts.join('\n').trim()
  }

  const text = await expand(file, 0)
  return { text, cut, unread }
}
