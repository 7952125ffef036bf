import { isDistinctive, isUbiquitous } from '../../context/names.ts'
import { type ChangedFile, changedLines } from '../../domain/change.ts'
import { getOrCreate } from '../../domain/collections.ts'
import { isProsePath } from '../../domain/paths.ts'

/** A name that appears in more of a change's files than this is too common to show that they are related. */
const MAX_SHARING_FILES = 8
const COMMENT = /(^|\s)(\/\/|#\s|--\s|\/\*).*|^\s*\*\s.*/gm
export const NAME = /[\p{L}_][\p{L}\p{N}_]*/gu
/** A keyword that is missing here only causes a needless review. */
const KEYWORDS = new Set(
  `abstract and async await begin break case class const continue def defer del echo elif else enum esac except export
  extends final finally for fun func function impl implements import include interface lambda let module mut namespace
  not override package pass private protected pub public raise require return select static struct switch throw throws
  try typeof undefined use using val var when where while with yield`.split(/\s+/),
)

/** The words of some code, without those of its comments. */
export const namesInCode = (text: string): Set<string> => new Set(text.replace(COMMENT, '').match(NAME))

export const changedNamesOf = ({ hunks }: ChangedFile): Set<string> =>
  namesInCode(
    changedLines(hunks)
      .map(line => line.text)
      .join('\n'),
  )

/** True if a name is specific enough to relate two files. In prose, only a name made of several words is. */
export const canLink = (name: string, path: string): boolean =>
  isProsePath(path) ? isDistinctive(name) : name.length > 2 && !isUbiquitous(name) && !KEYWORDS.has(name.toLowerCase())

/** Finds the files of a change that have a name on their changed lines. */
export class NameIndex {
  readonly #pathsWith = new Map<string, string[]>()

  constructor(files: ChangedFile[]) {
    for (const file of files)
      for (const name of changedNamesOf(file)) getOrCreate(this.#pathsWith, name, () => []).push(file.path)
  }

  pathsWith(name: string): string[] {
    return this.#pathsWith.get(name) ?? []
  }

  /** Like `pathsWith`, but returns no files for a name that is too common to relate them. */
  pathsLinkedBy(name: string): string[] {
    const paths = this.pathsWith(name)
    return paths.length > MAX_SHARING_FILES ? [] : paths.filter(path => canLink(name, path))
  }
}
