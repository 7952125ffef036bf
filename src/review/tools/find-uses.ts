import { findUsers, type Use } from '../../context/name-uses.ts'
import { contains } from '../../domain/line-ranges.ts'
import {
  type SizedResult,
  bytesOf,
  type Excerpt,
  excerptLines,
  listMatches,
  nameTool,
  NOT_FOUND,
  plainAnswer,
} from './name-tool.ts'

/** The share of the room that is kept for listing the uses which are not shown. */
const LIST_SHARE = 0.2

function answerWith(uses: Use[], heading: string): SizedResult {
  return maxBytes => {
    const shown: Excerpt[] = []
    const isShown = ({ path, line }: Use): boolean =>
      shown.some(({ source, ranges }) => source.path === path && ranges.some(range => contains(range, line)))
    for (const use of uses) {
      if (!use.excerpt || isShown(use)) continue
      if (bytesOf(excerptLines([...shown, use.excerpt])) > maxBytes * (1 - LIST_SHARE)) break
      shown.push(use.excerpt)
    }
    const [lines, rest] = [excerptLines(shown), uses.filter(use => !isShown(use))]
    const list = [
      `${rest.length} not shown with their code; choose with \`paths\`:`,
      listMatches(rest, maxBytes - bytesOf(lines)),
    ]
    return {
      text: [heading, ...lines, ...(rest.length > 0 ? list : [])].join('\n'),
      paths: shown.map(({ source }) => source.path),
    }
  }
}

export const findUses = nameTool(
  'find_uses',
  'Show the callers and other users of names, inside their functions.',
  async (name, context, paths) => {
    const { uses, truncated } = await findUsers(name, context, paths)
    if (uses.length === 0) return plainAnswer(NOT_FOUND)
    const count = `\`${name.word}\` found on ${uses.length} ${uses.length === 1 ? 'line' : 'lines'}`
    return answerWith(uses, truncated ? `${count} before the search was cut; narrow it with \`paths\`` : count)
  },
)
