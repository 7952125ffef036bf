import { originByText } from '../dispatch/generated.ts'
import { type LineRange, splitLines } from '../domain/change.ts'
import type { Snapshot } from '../domain/repository.ts'
import type { Outline, Syntax } from '../domain/syntax.ts'

export interface SourceFile {
  path: string
  lines: string[]
  outline?: Outline | undefined
}

const COMMENT = /^\s*(?:\/\/|\/\*|\*(?:[\s/]|$)|#(?:[\s#]|$))/

export const isComment = (text: string): boolean => COMMENT.test(text)

/** Reads a file, and parses it if `syntax` is given. A file that fails to parse has no outline. */
export async function loadFile(snapshot: Snapshot, path: string, syntax?: Syntax): Promise<SourceFile | undefined> {
  const text = await snapshot.read(path)
  if (text === undefined) return undefined
  return { path, lines: splitLines(text), outline: await syntax?.outline(path, text).catch(() => undefined) }
}

/** Adds to the `loaded` files up to `limit` more from `paths`, leaving out generated and minified files. */
export async function loadHandWritten(
  loaded: SourceFile[],
  paths: string[],
  limit: number,
  { head, syntax }: { head: Snapshot; syntax?: Syntax },
): Promise<Map<string, SourceFile>> {
  const files = new Map(loaded.map(file => [file.path, file]))
  const unread = [...new Set(paths)].filter(path => !files.has(path)).slice(0, limit)
  for (const file of await Promise.all(unread.map(path => loadFile(head, path, syntax)))) {
    if (file && !originByText(file.path, file.lines.join('\n'))) files.set(file.path, file)
  }
  return files
}

export const textOf = ({ lines }: SourceFile, range: LineRange): string =>
  lines.slice(range.startLine - 1, range.endLine).join('\n')
