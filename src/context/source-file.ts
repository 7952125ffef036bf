import { originByPath, originByText } from '../dispatch/generated.ts'
import { FileTree } from '../dispatch/vendored.ts'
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

/** Tells the project's own files from vendored and generated ones, as selection does. */
export async function ownPaths(snapshot: Snapshot): Promise<(path: string) => boolean> {
  const tree = FileTree.of(await snapshot.paths())
  return path => !originByPath(path, tree)
}

export const looksHandWritten = ({ path, lines }: SourceFile): boolean => !originByText(path, lines.join('\n'))

/** Reads a file, and parses it if `syntax` is given. A file that fails to parse has no outline. */
export async function loadFile(snapshot: Snapshot, path: string, syntax?: Syntax): Promise<SourceFile | undefined> {
  const text = await snapshot.read(path)
  if (text === undefined) return undefined
  return { path, lines: splitLines(text), outline: await syntax?.outline(path, text).catch(() => undefined) }
}

export const textOf = ({ lines }: SourceFile, range: LineRange): string =>
  lines.slice(range.startLine - 1, range.endLine).join('\n')
