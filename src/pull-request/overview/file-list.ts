import { section } from '../../agent/prompt.ts'
import { showPath } from '../../context/numbered-diff.ts'
import { type ChangedFile, changedLines } from '../../domain/change.ts'
import type { ReviewContext } from '../../review/review-context.ts'

const MAX_FILES = 400
/** A small window allows fewer: one file for this many of its tokens. */
const WINDOW_PER_FILE = 100

/** The changed files, numbered. The model answers with numbers, which cost less than paths and are easy to check. */
export class FileList {
  readonly files: ChangedFile[]
  readonly isWhole: boolean
  readonly section: string

  constructor({ change, skipped, contextWindow }: ReviewContext) {
    this.files = change.files
      .toSorted((a, b) => Number(skipped.has(a.path)) - Number(skipped.has(b.path)))
      .slice(0, Math.min(MAX_FILES, contextWindow / WINDOW_PER_FILE))
    const more = change.files.length - this.files.length
    this.isWhole = more === 0
    const lines = this.files.map(({ path, status, hunks }, index) => {
      const changed = changedLines(hunks)
      const added = changed.filter(line => line.kind === 'added').length
      const size = skipped.has(path) ? `(not shown: ${skipped.get(path)})` : `+${added} -${changed.length - added}`
      return `${index + 1} ${showPath(path)} ${size}${status === 'modified' ? '' : ` ${status}`}`
    })
    this.section = section('changed_files', [...lines, ...(more > 0 ? [`and ${more} more`] : [])].join('\n'))
  }

  /** Leaves out the numbers that stand for no file. */
  pathsOf(numbers: number[]): string[] {
    return [...new Set(numbers)].flatMap(number => this.files[number - 1]?.path ?? [])
  }

  numbersOf(paths: string[]): number[] {
    return this.files.flatMap(({ path }, index) => (paths.includes(path) ? index + 1 : []))
  }
}
