// Grammar rules for quoted text that may contain unescaped quotes, which small models often write. The text ends only
// at one of its "endings": a quote plus the JSON that must follow, such as `","severity":`, ignoring spaces.

/** GBNF escapes a literal as JSON does. */
export const literal = (text: string): string => JSON.stringify(text)

const anyBut = (characters: string[]): string =>
  `[^\\x00-\\x1f${characters.map(one => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`).join('')}]`

/**
 * Returns GBNF rules in which `name` matches one line that contains no ending. GBNF cannot look ahead, so each prefix
 * of an ending has two rules: `-past` reads on until the text differs from every ending, and `-last` lets the text stop
 * within the prefix.
 */
export function freeTextRules(name: string, endings: string[], minLength: number, maxLength: number): string[] {
  const starts = [...new Set(endings.flatMap(ending => ending.split('').map((_, end) => ending.slice(0, end + 1))))]
  const longestFirst = starts.toSorted((a, b) => b.length - a.length)
  const characters = [...new Set(` ${endings.join('')}`)]
  const rule = (start: string, kind: string): string => `${name}-${starts.indexOf(start)}-${kind}`
  const rules = starts.flatMap(start => {
    if (endings.includes(start)) return []
    const steps = characters.flatMap(character => {
      const next = character === ' ' ? start : longestFirst.find(one => (start + character).endsWith(one))
      return next ? [{ character, next }] : []
    })
    const onward = (kind: string): string[] =>
      steps.flatMap(({ character, next }) =>
        endings.includes(next) ? [] : `${literal(character)} ${rule(next, kind)}`,
      )
    return [
      `${rule(start, 'past')} ::= ${[anyBut(steps.map(step => step.character)), ...onward('past')].join(' | ')}`,
      `${rule(start, 'last')} ::= ${['""', ...onward('last')].join(' | ')}`,
    ]
  })
  return [
    `${name} ::= ${name}-piece{${minLength},${maxLength}} ("\\"" ${rule('"', 'last')})?`,
    `${name}-piece ::= ${anyBut(['"'])} | "\\"" ${rule('"', 'past')}`,
    ...rules,
  ]
}

/** The length of the free text at the start of `answer`. In a truncated answer the text runs to the end. */
export function freeTextLength(answer: string, endings: string[]): number {
  const patterns = endings.map(ending => ending.replace(/\W/g, '\\$&\\s*'))
  const end = answer.search(new RegExp(patterns.join('|')))
  return end === -1 ? answer.length : end
}

/** Escapes free text for a JSON string. Valid escapes keep their meaning, and any other backslash is literal. */
export const escapeForJson = (text: string): string =>
  text.replace(/\\(?:["\\/nrt]|u[\da-fA-F]{4})|["\\]/g, found => (found.length > 1 ? found : `\\${found}`))
