import { posix } from 'node:path'
import type { LineRange } from '../domain/change.ts'
import { normaliseCode } from '../domain/fingerprint.ts'
import { MAX_LINE_LENGTH } from '../domain/limits.ts'
import { isProsePath } from '../domain/paths.ts'
import { hasMask } from '../domain/secrets.ts'

/** A quote that follows a word is an apostrophe, unless that word is a one-letter prefix such as Python's `f`. */
const STRING = String.raw`"(?:[^"\\]|\\.)*"|(?<!\p{L}{2}|(?![fbr])\p{L})'(?:[^'\\]|\\.)*'`
const HASH_COMMENTS =
  /(\.(pyi?|rb|rake|(ba|z|fi)?sh|ps1|ya?ml|toml|tf|hcl|pl|r|exs?|jl|nix|mk|cmake|conf|cfg|ini|properties|graphql|dockerfile)|^(docker|container|make|gem)file(\..*)?)$/i
const DASH_COMMENTS = /\.(sql|lua|hs|elm)$/i

const lexerOf = (comment: string): RegExp => new RegExp(`${STRING}|((?:${comment}).*)`, 'gu')
const LEXERS = { hash: lexerOf('(?<!\\S)#'), dash: lexerOf('--'), slash: lexerOf('(?<!:)//|/\\*|^\\s*\\*(?!\\S)|<!--') }

/** One line in any language, split roughly into code and comment. */
interface CodeLine {
  text: string
  /** Trimmed, without its comment, and with each string emptied. */
  code: string
  comment: string
}

function codeLines(path: string, lines: string[]): CodeLine[] {
  const name = posix.basename(path)
  const lexer = HASH_COMMENTS.test(name) ? LEXERS.hash : DASH_COMMENTS.test(name) ? LEXERS.dash : LEXERS.slash
  return lines
    .map(text => text.slice(0, MAX_LINE_LENGTH + 1))
    .filter(text => text.trim())
    .map(text => {
      let comment = ''
      const code = text.replace(lexer, (_, found?: string) => {
        comment ||= found ?? ''
        return found === undefined ? '""' : ''
      })
      return { text, code: code.trim(), comment }
    })
}

/** Words and single marks. In scripts that are written without spaces, each character counts as a word. */
const tokensOf = (text: string): string[] => text.match(/[\w\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+|\S/gu) ?? []

/** A proposed fix and the lines that it replaces. Blank lines are left out. */
interface Edit {
  path: string
  original: CodeLine[]
  fix: CodeLine[]
  /** The lines of the fix that are not among the original ones. */
  added: CodeLine[]
  /** The lines around the replaced range, nearest first. */
  above: CodeLine[]
  below: CodeLine[]
}

const NEARBY_LINES = 200

export function describeEdit(
  path: string,
  suggestion: string,
  file: string[],
  { startLine, endLine }: LineRange,
): Edit {
  const read = (lines: string[]): CodeLine[] => codeLines(path, lines)
  const [original, fix] = [read(file.slice(startLine - 1, endLine)), read(suggestion.split('\n'))]
  const unused = original.map(line => normaliseCode(line.text))
  const added = fix.filter(line => {
    const index = unused.indexOf(normaliseCode(line.text))
    if (index !== -1) unused.splice(index, 1)
    return index === -1
  })
  const above = read(file.slice(Math.max(startLine - 1 - NEARBY_LINES, 0), startLine - 1)).reverse()
  return { path, original, fix, added, above, below: read(file.slice(endLine, endLine + NEARBY_LINES)) }
}

const codeOf = (lines: CodeLine[]): string[] => lines.map(line => line.code).filter(Boolean)
const codeAndComments = (lines: CodeLine[]): string[] => [...codeOf(lines), ...lines.map(line => line.comment)]
const count = (texts: string[], pattern: RegExp): number => texts.join('\n').match(pattern)?.length ?? 0

/** A fix would overwrite text that the model never saw, because it was masked, undecodable or cut off. */
const wasHiddenFromModel = ({ text }: CodeLine): boolean =>
  hasMask(text) || text.includes('\uFFFD') || text.length > MAX_LINE_LENGTH

const indentOf = ([first]: CodeLine[]): string | undefined => /^[ \t]*/.exec(first?.text ?? '')?.[0]

/** How many brackets, quotes and block comments the lines leave open. */
function countOpenDelimiters(lines: CodeLine[]): string {
  const [code, comments] = [codeOf(lines), lines.map(line => line.comment)]
  return [
    count(code, /\{/g) - count(code, /\}/g),
    count(code, /\(/g) - count(code, /\)/g),
    count(code, /\[/g) - count(code, /\]/g),
    count(comments, /^\/\*|^<!--/gm) - count(comments, /\*\/|-->/g),
    ...[/"/g, /'/g, /`/g].map(quote => count(code, quote) % 2),
  ].join()
}

/** Each function counts a sign that the text is not plain code. A fix may have no more than the lines it replaces. */
const NOT_PLAIN_CODE: ((lines: CodeLine[]) => number)[] = [
  // An escape outside a string: the text was encoded twice.
  lines => count(codeAndComments(lines), /\\[nrt"]/g),
  // Dots in place of lines that are left out.
  lines => count(codeAndComments(lines), /^(\W{1,4} ?)?(\.{3}|…)(\s|$)|^[#/-].*(\.{3}|…)\W*$/gm),
  lines => count(codeOf(lines), /^`.*`$|^```/gm),
  // The signs and numbers of a diff.
  lines => Math.sign(lines.filter(line => /^(\d+[+ :|]|[+-](?!-))/.test(line.text)).length),
  lines => Number(codeOf(lines).join() === '""'),
]

/** Whether the fix copies lines from just outside its range. All three lists run from the same edge of the range. */
function repeatsNeighbours(fix: CodeLine[], original: CodeLine[], neighbours: CodeLine[]): boolean {
  const [edge] = fix
  const withoutComment = (line?: CodeLine): string =>
    normaliseCode(line?.text.slice(0, line.text.length - line.comment.length) || line?.text || '')
  // A closing bracket or keyword at another depth closes something else.
  const isStatement = (line: CodeLine): boolean => tokensOf(line.code).length > 1 && /[\p{L}\d]/u.test(line.code)
  const same = (a?: CodeLine, b?: CodeLine): boolean =>
    !!a && !!b && (isStatement(a) ? withoutComment(a) === withoutComment(b) : a.text.trimEnd() === b.text.trimEnd())
  const times = (lines: CodeLine[], line?: CodeLine): number => lines.filter(other => same(other, line)).length
  const isExtra = (line?: CodeLine): boolean => times(fix, line) > times(original, line)
  return neighbours.slice(0, fix.length + 1).some((neighbour, distance) => {
    if (!edge || !same(edge, neighbour)) return false
    const run = fix.slice(0, distance + 1)
    const isCopy = run.length > distance && run.every((line, index) => same(line, neighbours[distance - index]))
    return isCopy ? run.some(isExtra) : isStatement(edge) && isExtra(edge)
  })
}

/** Whether any new line copies the call or assignment right beside the range. */
function copiesNextLine({ added, above, below }: Edit): boolean {
  const next = [above[0], below[0]].flatMap(line => (line && /\w\(|=/.test(line.code) ? normaliseCode(line.text) : []))
  return added.some(line => next.includes(normaliseCode(line.text)))
}

const firstToken = (line?: CodeLine): string | undefined => tokensOf(line?.code ?? '')[0]

/** The share of the original tokens that the fix keeps. */
function keptShare({ original, fix }: Edit): number {
  const tokens = (lines: CodeLine[]): string[] => lines.flatMap(line => tokensOf(line.text))
  const [before, after] = [tokens(original), new Set(tokens(fix))]
  return before.filter(token => after.has(token)).length / before.length
}

const SENTENCE_END = /[\p{L}\d"'`)]\.$|[。！？।؟]$/u
const CAPITALISED_WORD = /^\p{Lu}\p{Ll}*[,:]? +[^\s=:({<]/u
const ONLY_WORDS = /^[\p{L}\p{M} ,'-]+$/u
/** Keywords are ASCII, so other characters suggest prose unless the surrounding code already uses them. */
const NON_ASCII = /[^\0-\x7f]+/g

const isSentence = ({ code }: CodeLine): boolean =>
  SENTENCE_END.test(code) || (CAPITALISED_WORD.test(code) && ONLY_WORDS.test(code))

/** Whether the replaced lines are prose, as in a document, a comment or a long string. */
const isText = ({ path, original }: Edit): boolean =>
  isProsePath(path) || codeOf(original).length === 0 || original.some(isSentence)

const codeAround = ({ original, above, below }: Edit): CodeLine[] => [...original, ...above, ...below]

/** Text may be reworded, but code must not turn into a sentence or a comment. */
function staysCodeOrText(edit: Edit): boolean {
  const { original, fix, added } = edit
  if (codeOf(original).length === 0 && codeOf(fix).length === 0) return true
  if (isText(edit))
    return keptShare(edit) >= 0.5 && (codeOf(original).length > 0 || added.length === 0 || isProsePath(edit.path))
  const known = codeOf(codeAround(edit)).join('\n')
  const hasNewWords = ({ code }: CodeLine): boolean => (code.match(NON_ASCII) ?? []).some(word => !known.includes(word))
  return codeOf(fix).length > 0 && !added.some(line => isSentence(line) || hasNewWords(line))
}

/** The checks that every one-click fix must pass, whether or not there is a parser for its language. */
export function fitsInPlace(edit: Edit): boolean {
  const { original, fix, above, below } = edit
  return (
    ![...original, ...fix].some(wasHiddenFromModel) &&
    indentOf(fix) === indentOf(original) &&
    countOpenDelimiters(fix) === countOpenDelimiters(original) &&
    NOT_PLAIN_CODE.every(signs => signs(fix) <= signs(original)) &&
    !repeatsNeighbours(fix, original, above) &&
    !repeatsNeighbours(fix.toReversed(), original.toReversed(), below) &&
    !copiesNextLine(edit) &&
    staysCodeOrText(edit)
  )
}

/** The mark that joins the lines to what follows, or ends their statement. */
const finalPunctuation = (lines: CodeLine[]): string | undefined => /[\\,;:]$/.exec(codeOf(lines).at(-1) ?? '')?.[0]

/** A block that is closed by a word, as in shell, Lua or Elixir, must be closed as often as before. */
const countOpenBlocks = (lines: CodeLine[]): number =>
  count(codeOf(lines), /^(if\b.*\b)?then$|\bdo( \|.*\|)?$|^case\b.*\bin$/gim) -
  count(codeOf(lines), /(^|; *)(fi|done|esac|end)\b/gim)

/** Counts placeholders such as `<version>` or `...`, which the reader would have to fill in. */
const countPlaceholders = (lines: CodeLine[]): number =>
  count(codeOf(lines), /(?<![\w<])<[\w -]+>|(?<![\w.])(\.{3}|…)(?![\w.])/g)

/** Looks for three plain words in a row, two of them new to the surrounding code. Words in capitals are keywords. */
function hasRunOfWords({ code }: CodeLine, known: Set<string>): boolean {
  const words = code.split(/\s+/).map(word => word.replace(/^\(|[),;]$/g, ''))
  const isWord = (word: string): boolean => /^\p{L}\p{Ll}*$/u.test(word)
  return words.some((_, index) => {
    const run = words.slice(index, index + 3)
    return run.length === 3 && run.every(isWord) && run.filter(word => !known.has(word)).length >= 2
  })
}

/**
 * Whether the fix is an edit of the lines that it replaces, which is evidence enough when no parser can check it. It
 * must keep half of their tokens, start and end as they do, and add nothing that reads as a sentence.
 */
export function isEditOfOriginal(edit: Edit): boolean {
  const { original, fix, added } = edit
  if (isText(edit)) return true
  const around = codeAround(edit)
  const known = new Set(codeOf(around).flatMap(tokensOf))
  const starts = new Set(around.map(firstToken))
  const opening = firstToken(original.find(line => line.code))
  const rest = (lines: CodeLine[]): string => codeOf(lines).flatMap(tokensOf).slice(1).join(' ')
  // As in `var` to `val`, or `ADD` to `COPY`.
  const swapsKeyword = rest(fix) === rest(original)
  return (
    keptShare(edit) >= 0.5 &&
    (swapsKeyword || fix.some(line => firstToken(line) === opening)) &&
    finalPunctuation(fix) === finalPunctuation(original) &&
    countOpenBlocks(fix) === countOpenBlocks(original) &&
    countPlaceholders(fix) <= countPlaceholders(original) &&
    !added.some(
      line => hasRunOfWords(line, known) || (CAPITALISED_WORD.test(line.code) && !starts.has(firstToken(line))),
    )
  )
}
