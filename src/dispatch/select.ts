import type { Effort, Settings } from '../config/settings.ts'
import { type ChangedFile, changedLines, type Versions } from '../domain/change.ts'
import { pathMatcher, scopeMatcher } from '../domain/globs.ts'
import { MAX_FILE_BYTES, MAX_FILE_DIFF_LINES } from '../domain/limits.ts'
import { isNotebook } from '../domain/notebook.ts'
import { isSecretLike } from '../domain/paths.ts'
import type { PathAttributes } from '../domain/repository.ts'
import { hasBinaryName, hasCodeName, isBulkData, isLfsPointer } from './file-kinds.ts'
import { isMinifiedLine, type Origin, originByPath, originByText } from './generated.ts'
import { reviewablePart } from './reviewable.ts'
import type { FileFilters } from './rules/json.ts'

export const SECRET_LIKE = 'secret-like file'

const BULK_DATA = 'bulk data'
/** A new file's own text is all that says it is generated or minified, so it is believed only from this length. */
const MIN_NEW_GENERATED_LENGTH = 20_000
const TOO_BIG = `over ${MAX_FILE_BYTES / 2 ** 20} MB or ${MAX_FILE_DIFF_LINES.toLocaleString('en')} lines of diff`
const CONTENT_REASONS: Partial<Record<ChangedFile['content'], string>> = {
  binary: 'binary',
  oversized: TOO_BIG,
  symlink: 'symbolic link',
  submodule: 'submodule',
}
const UNREADABLE_CODE: Partial<Record<ChangedFile['content'], string>> = {
  binary: 'source code that is not readable as text; save it as UTF-8, or list it under `exclude`',
  oversized: `source code ${TOO_BIG}; split it, or list it under \`exclude\``,
}
/** The published methods review only changed lines. */
const NEEDS_CHANGED_LINES = new Set<Effort | undefined>(['paper', 'revagent'])

/** Whether a file skipped for this reason needed a review, so that the review counts as unfinished. */
export const leavesUnfinished = (reason: string): boolean => Object.values(UNREADABLE_CODE).includes(reason)

/** All paths of the two commits. */
type Trees = Record<'base' | 'head', string[]>

export interface Selector {
  /** Whether no part of the file may reach a model, changed or not. */
  isWithheld: (path: string) => boolean
  /** Returns the reason to skip a file, judging by its path alone, or undefined to keep it. */
  byPath(file: ChangedFile): string | undefined
  /** The same, once the file has been read. */
  byContent(file: ChangedFile, versions: Versions): string | undefined
}

/** Returns the first answer, or undefined if any answer is missing. */
const unanimous = <Answer>(answers: (Answer | undefined)[]): Answer | undefined =>
  answers.includes(undefined) ? undefined : answers[0]

function contentReason({ path, content, status }: ChangedFile): string | undefined {
  // A binary `.ts` or `.mts` file is a video.
  const isCode = status !== 'deleted' && hasCodeName(path) && !(content === 'binary' && /\.m?ts$/i.test(path))
  return (isCode ? UNREADABLE_CODE[content] : undefined) ?? CONTENT_REASONS[content]
}

/** Both versions must agree, so that a change cannot hide a file by moving it or by adding evidence beside it. */
function originOf(file: ChangedFile, trees: Trees, attributes: PathAttributes | undefined): Origin | undefined {
  return unanimous([
    ...(file.status === 'deleted' ? [] : [originByPath(file.path, trees.head, attributes)]),
    ...(file.status === 'added' ? [] : [originByPath(file.oldPath, trees.base, attributes)]),
  ])
}

/** Decides which changed files are reviewed, and gives the reason for each one that is not. */
export function createSelector(
  files: ChangedFile[],
  settings: Pick<Settings, 'include' | 'exclude'> & { effort?: Effort; skipsDeleted?: true | undefined },
  attributes: Map<string, PathAttributes>,
  filters?: FileFilters,
  trees: Trees = { base: [], head: [] },
): Selector {
  const [isIncluded, inExclude] = [scopeMatcher(settings.include), pathMatcher(settings.exclude)]
  const isExcluded = (path: string): boolean => inExclude(path) || !!filters?.excludes(path)
  const renamedSecrets = new Set(files.filter(file => isSecretLike(file.oldPath)).map(file => file.path))
  const isSecret = (path: string): boolean => isSecretLike(path) || renamedSecrets.has(path)
  const isForcedIn = (path: string): boolean => filters?.forcesIn(path) ?? false
  return {
    isWithheld: path => isSecret(path) || isExcluded(path),
    byPath(file) {
      const { path, status } = file
      if (isExcluded(path)) return 'excluded'
      if (!isIncluded(path)) return 'not included'
      if (isSecret(path)) return SECRET_LIKE
      if (status === 'deleted' && settings.skipsDeleted) return 'deleted'
      if (isForcedIn(path)) return contentReason(file)
      const origin = originOf(file, trees, attributes.get(path))
      return origin ?? contentReason(file) ?? (hasBinaryName(path) ? 'binary' : undefined)
    },
    byContent(file, versions) {
      const { path, content, hunks, status } = file
      if (CONTENT_REASONS[content]) return contentReason(file)
      const needsLines = NEEDS_CHANGED_LINES.has(settings.effort) || (status !== 'renamed' && !file.executableBit)
      if (hunks.length === 0 && needsLines) return status === 'renamed' ? 'renamed without edits' : 'no changed lines'
      if (hunks.length > 0 && reviewablePart(file, versions).file.hunks.length === 0)
        return isNotebook(path) ? 'only notebook outputs or metadata' : BULK_DATA
      if (isForcedIn(path) || attributes.get(path)?.generated === false) return undefined
      const texts = [versions.after, versions.before].filter(text => text !== undefined)
      if (isLfsPointer(texts[0] ?? '')) return 'Git LFS pointer'
      // Both versions must agree, so that a change cannot escape review by adding a "generated" header or a long line.
      const isShortAndNew = versions.before === undefined && (versions.after ?? '').length < MIN_NEW_GENERATED_LENGTH
      const origin = isShortAndNew ? undefined : unanimous(texts.map(text => originByText(path, text)))
      const isEditedByHand = origin === 'minified' && !changedLines(hunks).some(line => isMinifiedLine(line.text))
      return (isEditedByHand ? undefined : origin) ?? (isBulkData(file) ? BULK_DATA : undefined)
    },
  }
}
