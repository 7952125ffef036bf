import type { Secret } from '../../domain/secrets.ts'
import { concernsCredentials, isCredential, type Meaning, meaningOf } from './names.ts'

/** How far from a value its name is looked for, in characters and in lines. This bounds the cost of one value. */
const REACH = { line: 160, lines: 4, block: 1500 }
/** Matches a name, but not a closing tag. A flag keeps its dash, since `-p` suggests a password and `<p>` does not. */
const NAME = /(?<![\w-]|<\/)[_-]*?(-?[A-Za-z][\w-]*)/g
/** What stands between a name and the value that is assigned to it. A line break alone assigns nothing. */
const ASSIGNS = /^(?:[ \t"'`\])?]*(?:[:=>]|$)|["']?(?:<\/\w+>)?\s*[<"']?(?:value|string)\b)[^,;]*$/i
/** What stands before the password in `user:password@host` or `//token@host`, and in `-u user:password`. */
const USER_OF_HOST = /([\w/]:|:\/\/)$/
const USER_OF_COMMAND = /\s(?:-u|--user)[ =]?["']?[^\s:]+:$/
const ARGUMENT = /(\w\((?:[^()]*,)?\s*\w?["'`]|\s--?[a-z][\w-]*[ =]["']?)$/i
/** A name that follows its value, as the next argument or in a short comment. */
const NAME_AFTER = /^",? *for\w+: *@?"([\w-]+)"/
const COMMENT_AFTER = /^["'`][,;)]* *(?:\/\/|#) *([\w -]{3,40})$/
/** Services take a key in the query of an API's address, or right after the API's version. */
const API_ADDRESS = /:\/\/[^\s?]*(?:\bapi\b|\/v\d)\S*[?&][\w-]+=$|:\/\/[\w.-]+\/v\d\/$/
const CLIENT_ARGUMENT = /(?:Client|Api|API|SDK|\bnew [A-Z][\w.]+)\((?:[^()]*,)?\s*["'`]$/
/** In `WEATHER_API = …`, the word `key` was left out. */
const API_SETTING = /(?:_API|_api|[a-z]Api)["']? ?[=:] ?["']?$/
const ADDRESS = /:\/\/[^\s"'`<>]*$/

/** What the text around a value suggests about it. */
export interface ValueContext {
  /** The meaning of the value's name, which is the nearest name before it that is not filler. */
  name: Meaning | undefined
  /** The value is assigned to that name, and does not merely follow it. */
  isAssigned: boolean
  /** The value is handed to a function, or follows a command's flag. */
  isArgument: boolean
  /** The value goes to a service's client or API, or a comment calls it a key, and its name is not a public one. */
  suggestsKey: boolean
  /** The meanings of the credential names in the same statement, and of the block's name if the value's is unclear. */
  enclosingNames: Meaning[]
  /** A name close by, or of a block around it, suggests credentials. */
  isNear: () => boolean
}

interface Name {
  meaning: Meaning
  /** The text between the name and the value. */
  rest: string
}

const namesIn = (text: string): Name[] =>
  [...text.matchAll(NAME)]
    .map(({ 0: whole, 1: name = '', index }) => ({ meaning: meaningOf(name), rest: text.slice(index + whole.length) }))
    .filter(({ meaning }) => meaning !== 'filler')

/** The lines that open the blocks around the last line, innermost first, followed by its section's heading. */
function blockOpeners(lines: string[]): string[] {
  let depth = Infinity
  const opening = lines.toReversed().filter(line => {
    const indent = line.search(/\S|$/)
    if (indent >= depth || (line.trim() === '' && depth !== Infinity)) return false
    depth = indent
    return true
  })
  const heading = lines.findLast(line => /^(\[.*\]|kind: \w+)$/.test(line)) ?? ''
  return [...opening.slice(1), heading].map(line => line.slice(0, REACH.line))
}

/** The heading of a value's column, in a table with one row a line. */
function columnOf(text: string, before: string): string {
  const [heading = ''] = text.slice(0, REACH.block).split('\n', 1)
  const separator = /[,;\t|]/.exec(heading)?.[0]
  return separator ? (heading.split(separator)[before.split(separator).length - 1] ?? '') : ''
}

/** Whether the name is in the value's statement, which continues inside brackets and after `=` or a backslash. */
function isInStatement({ rest }: Name, isAssigned: boolean): boolean {
  const isOpen = /^[^\n]*[([]\n[^)\]]*$|^\([^)]*$/.test(rest)
  const joined = rest.replace(isOpen ? /\n/g : /( =|\\) *\n/g, '')
  // A separator ends an assignment: in `{token: a, commit: "…"}`, `token` does not describe the commit.
  return !(isAssigned ? /[\n,;&]/ : /[\n;]/).test(joined)
}

export const isInAddress = (text: string, start: number): boolean =>
  ADDRESS.test(text.slice(Math.max(0, start - REACH.line), start))

export function contextOf(text: string, { start, end }: Pick<Secret, 'start' | 'end'>, isTable: boolean): ValueContext {
  const above = text.slice(Math.max(0, start - REACH.block), start)
  const line = above.slice(above.lastIndexOf('\n') + 1)
  const before = line.slice(-REACH.line)
  const [after = ''] = text.slice(end, end + REACH.line).split('\n', 1)
  const unrelated = { isArgument: false, suggestsKey: false, enclosingNames: [], isNear: () => false }
  const assigned = (name: Meaning): ValueContext => ({ ...unrelated, name, isAssigned: true })
  if ((after.startsWith('@') ? USER_OF_HOST : USER_OF_COMMAND).test(before)) return assigned('password')
  const column = isTable ? meaningOf(columnOf(text, line)) : 'filler'
  if (column !== 'filler') return assigned(column)

  if (ADDRESS.test(before)) {
    // In a URL, only a query parameter has a name.
    const parameter = /([\w-]+)=$/.exec(before)?.[1]
    const isNear = (): boolean => namesIn(before).some(({ meaning }) => concernsCredentials(meaning))
    const name = parameter ? meaningOf(parameter) : undefined
    const suggestsKey = name !== 'public' && API_ADDRESS.test(before)
    return { ...unrelated, name, isAssigned: !!parameter, suggestsKey, isNear }
  }
  const lines = above.split('\n')
  const recent = lines
    .slice(-REACH.lines)
    .join('\n')
    .slice(-2 * REACH.line)
  const names = namesIn(recent)
  const nearest = names.at(-1)
  const isAssigned = !!nearest && ASSIGNS.test(nearest.rest)
  const own = nearest && (isAssigned || isInStatement(nearest, false)) ? nearest : undefined
  const following = meaningOf(NAME_AFTER.exec(after)?.[1] ?? '')
  if (isCredential(following)) return assigned(following)
  const comment = meaningOf(COMMENT_AFTER.exec(after)?.[1] ?? '')
  // A weak name takes its meaning from its block, as `default` does under `db_password`, or `key` under `jwt`.
  const usesBlockName = !own || own.meaning === 'related' || own.rest.includes('\n')
  const block = usesBlockName ? namesIn(blockOpeners(lines)[0] ?? '').slice(-1) : []
  return {
    name: own?.meaning,
    isAssigned,
    isArgument: ARGUMENT.test(recent),
    suggestsKey:
      own?.meaning !== 'public' && (CLIENT_ARGUMENT.test(recent) || API_SETTING.test(before) || isCredential(comment)),
    enclosingNames: [
      ...names.filter(name => concernsCredentials(name.meaning) && isInStatement(name, isAssigned)),
      ...block,
    ].map(({ meaning }) => meaning),
    isNear: () =>
      [...names, ...[after, ...blockOpeners(lines)].flatMap(namesIn)].some(
        ({ meaning }) => concernsCredentials(meaning) || meaning === 'neighbour',
      ),
  }
}
