// The guide's part of the overview's request and reply.
import { z } from 'zod'
import { section } from '../../agent/prompt.ts'
import { showPath } from '../../context/numbered-diff.ts'
import { IMPORT_LINE } from '../../dispatch/relatedness.ts'
import { type ChangedFile, changedLines } from '../../domain/change.ts'
import type { Guide } from '../../domain/overview.ts'
import { isProsePath, isTestPath } from '../../domain/paths.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { clip, oneLine } from '../../report/text.ts'
import type { FileList } from './file-list.ts'

const MAX_GROUPS = 12
const MAX_FOCUS = 3
const MAX_TITLE_LENGTH = 80
const MAX_LINE_LENGTH = 240
const MAX_CODE_LENGTH = 100

export const GUIDE_FIELDS = {
  groups: z.array(z.object({ title: z.string(), about: z.string(), files: z.array(z.coerce.number()) })).min(1),
  focus: z.array(z.object({ file: z.coerce.number(), why: z.string() })),
}
type GuideAnswer = z.infer<z.ZodObject<typeof GUIDE_FIELDS>>

/** Prefers the changed lines that open an outer block, which tend to be declarations. */
function outlineOf({ path, hunks }: ChangedFile, maxTokens: number): string {
  const lines = changedLines(hunks)
    .filter(line => /\p{L}/u.test(line.text) && !IMPORT_LINE.test(line.text))
    .map(({ kind, text }, position) => ({
      position,
      opensBlock: /[{(:]$/.test(text.trimEnd()),
      indent: text.search(/\S/),
      text: (kind === 'added' ? '+' : '-') + clip(text.trim(), MAX_CODE_LENGTH),
    }))
  const heading = `### ${showPath(path)}`
  let room = maxTokens - estimateTokens(heading)
  const shown = lines
    .sort((a, b) => Number(b.opensBlock) - Number(a.opensBlock) || a.indent - b.indent)
    .filter(({ text }) => room > 0 && (room -= estimateTokens(text) + 1) >= 0)
    .sort((a, b) => a.position - b.position)
  return shown.length > 0 ? [heading, ...shown.map(line => line.text)].join('\n') : ''
}

/** Shows a little of each file. The names of tests and documents say enough, unless there is nothing else. */
export function excerptsSection(files: ChangedFile[], maxTokens: number): string {
  const code = files.filter(({ path }) => !isTestPath(path) && !isProsePath(path))
  const size = (file: ChangedFile): number => changedLines(file.hunks).length
  let room = maxTokens
  // Small files come first, so that what they leave of their share goes to the large ones.
  const outlines = (code.length > 0 ? code : files)
    .toSorted((a, b) => size(a) - size(b))
    .map((file, index, all) => {
      const outline = outlineOf(file, room / (all.length - index))
      room -= estimateTokens(outline)
      return outline
    })
  return section('some_changed_lines', outlines.filter(Boolean).join('\n'))
}

export function earlierGuideSection({ groups, focus }: Guide, list: FileList): string {
  const answer: GuideAnswer = {
    groups: groups.map(({ title, about, paths }) => ({ title, about, files: list.numbersOf(paths) })),
    focus: focus.flatMap(({ path, why }) => list.numbersOf([path]).map(file => ({ file, why }))),
  }
  return section('earlier_guide', JSON.stringify(answer))
}

/** Keeps only changed files, each in the first group that names it. */
export function readGuide({ groups, focus }: GuideAnswer, list: FileList): Guide {
  const unplaced = new Set(list.files.map(file => file.path))
  return {
    groups: groups
      .slice(0, MAX_GROUPS)
      .map(({ title, about, files }) => ({
        title: clip(oneLine(title), MAX_TITLE_LENGTH),
        about: clip(oneLine(about), MAX_LINE_LENGTH),
        paths: list.pathsOf(files).filter(path => unplaced.delete(path)),
      }))
      .filter(({ paths }) => paths.length > 0),
    focus: focus
      .flatMap(({ file, why }) =>
        list.pathsOf([file]).map(path => ({ path, why: clip(oneLine(why), MAX_LINE_LENGTH) })),
      )
      .slice(0, MAX_FOCUS),
  }
}
