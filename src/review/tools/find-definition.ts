import { type Definitions, findDefinitions } from '../../context/name-definitions.ts'
import { type SizedResult, bytesOf, excerptLines, listMatches, nameTool, NOT_FOUND, plainAnswer } from './name-tool.ts'
import { capped, MAX_READ_LINES } from './shared.ts'

const MAX_SHOWN = 4
/** The share of the room that is kept for listing the definitions which are not shown. */
const LIST_SHARE = 0.15
const MENTION_SHARE = 0.3

function answerWith({ found, isGuess, others, truncated }: Definitions): SizedResult {
  const cut = truncated ? ' (the search was cut, so others may exist; narrow it with `paths`)' : ''
  if (found.length === 0 && others.length === 0) return plainAnswer(NOT_FOUND)
  if (found.length === 0)
    return maxBytes => ({
      text: `no definition was recognised among these mentions${cut}. It may be in a dependency, a closed file or generated code.\n${listMatches(others, maxBytes * MENTION_SHARE)}`,
      paths: [],
    })
  return maxBytes => {
    const room = found.length + others.length > 1 ? maxBytes * (1 - LIST_SHARE) : maxBytes
    const wanted = found[0]?.isOwned ? found.filter(each => each.isOwned) : found
    let count = 1
    while (count < Math.min(wanted.length, MAX_SHOWN) && bytesOf(excerptLines(found.slice(0, count + 1))) <= room)
      count++
    const shown = found.slice(0, count)
    const lines = excerptLines(shown)
    const goOn = (next: number): string => {
      const line = lines
        .slice(next)
        .find(text => /^\d/.test(text))
        ?.split(' ')[0]
      return `use file_read for lines ${line}-${shown[0]?.ranges.at(-1)?.endLine}`
    }
    const rest = [
      ...found
        .slice(count)
        .map(({ source, line }) => ({ path: source.path, line, text: source.lines[line - 1] ?? '' })),
      ...others,
    ]
    const code = capped(lines, MAX_READ_LINES, room, goOn)
    const parts = [(isGuess ? 'possibly defined here' : 'defined here') + cut, code]
    const list = listMatches(rest, maxBytes * LIST_SHARE)
    // Once the owner's definition is found, a long list of namesakes is of no use.
    const isWorthListing = !shown[0]?.isOwned || rest.length <= MAX_SHOWN
    if (rest.length > 0)
      parts.push(`${rest.length} more may define it; choose with \`paths\`${isWorthListing ? `:\n${list}` : '.'}`)
    return { text: parts.join('\n'), paths: shown.map(({ source }) => source.path) }
  }
}

export const findDefinition = nameTool(
  'find_definition',
  'Show the definitions of functions, types, constants or fields.',
  async (name, context, paths) => answerWith(await findDefinitions(name, context, paths)),
)
