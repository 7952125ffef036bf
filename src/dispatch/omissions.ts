import { isShownInPart } from '../context/numbered-diff.ts'
import { type ChangedFile, changedLines } from '../domain/change.ts'
import { MAX_LINE_LENGTH, MAX_WHOLE_LINE_LENGTH } from '../domain/limits.ts'
import type { Rule } from '../domain/rule.ts'
import { MAX_FILE_TOKENS } from './rules/links.ts'

const MAX_NAMED = 5

interface FileWithRules {
  file: ChangedFile
  skipped?: string | undefined
  /** `matching` holds every rule that applies to the file, and `rules` only those that fit the budget. */
  matching: Rule[]
  rules: Rule[]
}

function listNote(opening: string, paths: string[]): string[] {
  const names = [...new Set(paths)]
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : ''
  return names.length > 0 ? [`${opening}: ${names.slice(0, MAX_NAMED).join(', ')}${more}.`] : []
}

const hasLongLine = (file: ChangedFile): boolean =>
  changedLines(file.hunks).some(line => line.kind === 'added' && line.text.length > MAX_WHOLE_LINE_LENGTH)

export const unreadNote = (paths: string[]): string[] =>
  listNote(
    'A link or an import in the rules must lead to a text file of the repository that is neither excluded nor secret-like. These do not, and were not read',
    paths,
  )

function omittedRules({ matching, rules }: FileWithRules): Rule[] {
  const given = new Set(rules)
  return matching.filter(rule => !given.has(rule))
}

/** Notes for the report about the lines and rules that were not shown to the model. */
export const omissionNotes = (files: FileWithRules[]): string[] => [
  ...listNote(
    `Only the first ${MAX_LINE_LENGTH.toLocaleString('en')} characters of a line over ${MAX_WHOLE_LINE_LENGTH.toLocaleString('en')} are reviewed. There are such lines in`,
    files.filter(({ file }) => hasLongLine(file)).map(({ file }) => file.path),
  ),
  ...listNote(
    'The reviewer is shown the start of a deleted file, and can ask for the rest. That applies to',
    files.filter(({ file, skipped }) => !skipped && isShownInPart(file)).map(({ file }) => file.path),
  ),
  ...listNote(
    `A file of rules may take ${MAX_FILE_TOKENS.toLocaleString('en')} tokens, and all of them together up to a quarter of \`context-window\`. These were shortened`,
    files.flatMap(({ rules }) => rules.filter(rule => rule.cut)).map(rule => rule.source),
  ),
  ...listNote(
    'Rules may take up to a quarter of `context-window`. Raise it, or narrow the rules with `paths`. Some files were reviewed without',
    files.flatMap(omittedRules).map(rule => rule.source),
  ),
]
