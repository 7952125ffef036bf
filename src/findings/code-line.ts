import { posix } from 'node:path'

/** A quote that follows a word is an apostrophe, unless that word is a one-letter prefix such as Python's `f`. */
const STRING = String.raw`"(?:[^"\\]|\\.)*"|(?<!\p{L}{2}|(?![fbr])\p{L})'(?:[^'\\]|\\.)*'`
const HASH_COMMENTS =
  /(\.(pyi?|rb|rake|(ba|z|fi)?sh|ps1|ya?ml|toml|tf|hcl|pl|r|exs?|jl|nix|mk|cmake|conf|cfg|ini|properties|graphql|dockerfile)|^(docker|container|make|gem)file(\..*)?)$/i
const DASH_COMMENTS = /\.(sql|lua|hs|elm)$/i

const lexerOf = (comment: string): RegExp => new RegExp(`${STRING}|((?:${comment}).*)`, 'gu')
const LEXERS = { hash: lexerOf('(?<!\\S)#'), dash: lexerOf('--'), slash: lexerOf('(?<!:)//|/\\*|^\\s*\\*(?!\\S)|<!--') }

/** One line of any language, roughly taken apart. */
export interface CodeLine {
  text: string
  /** Trimmed, without its comment, and with each string emptied. */
  code: string
  comment: string
}

export function codeLines(path: string, lines: string[]): CodeLine[] {
  const name = posix.basename(path)
  const lexer = HASH_COMMENTS.test(name) ? LEXERS.hash : DASH_COMMENTS.test(name) ? LEXERS.dash : LEXERS.slash
  return lines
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
export const tokensOf = (text: string): string[] =>
  text.match(/[\w\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+|\S/gu) ?? []
