import { posix } from 'node:path'
import type { Language } from './languages.ts'
import { wordsOf } from './names.ts'
import { type SourceFile, textOf } from './source-file.ts'

/** Files that are imported by the name of their folder. */
const FOLDER_FILE = /^(?:index|mod|lib|__init__)$/
const LOCAL_IMPORT = /["'](?:\.|[@~#$]\/)|\bfrom \.|\b(?:crate|super|self)::/
const MAX_IMPORTS = 300
const MAX_IMPORT_LENGTH = 4000

/** The words of an import statement. They are enough to match paths without knowing each build system's rules. */
export interface Import {
  words: Set<string>
  /** The import certainly refers to a file in this repository. */
  isLocal: boolean
}

export function importsOf(source: SourceFile): Import[] {
  return (source.outline?.imports ?? []).slice(0, MAX_IMPORTS).map(range => {
    const text = textOf(source, range).slice(0, MAX_IMPORT_LENGTH)
    return { words: new Set(wordsOf(text.replaceAll('-', '_'))), isLocal: LOCAL_IMPORT.test(text) }
  })
}

/** Counts the trailing segments of `path` that the import names. Zero means that it imports something else. */
export function segmentsNamed({ words }: Import, path: string, language: Language): number {
  const { dir, name } = posix.parse(path.replaceAll('-', '_'))
  const segments = dir.split('/').filter(segment => segment !== '' && segment !== 'src')
  if (language.imports !== 'folder' && !FOLDER_FILE.test(name)) segments.push(name)
  const missing = segments.findLastIndex(segment => !segment.split('.').every(word => words.has(word)))
  const named = segments.length - 1 - missing
  // Some languages need two segments, or `net/http` and `java.util.List` would match files in the repository.
  return named >= (language.imports === 'file' ? 1 : Math.min(2, segments.length)) ? named : 0
}

/** Whether the import could reach the file through a module that re-exports it. */
export function mayReach({ isLocal, words }: Import, path: string, language: Language): boolean {
  const folders = posix.dirname(path.replaceAll('-', '_')).split('/')
  return language.imports === 'file' && (isLocal || folders.some(folder => words.has(folder)))
}
