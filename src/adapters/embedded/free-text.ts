// Text between double quotes that may hold more of them. Small models forget to escape one, and it would end a JSON
// string. This text goes on until one of its endings, such as `","severity":`, with or without spaces in it.

/** GBNF escapes a literal as JSON does. */
export const literal = (text: string): string => JSON.stringify(text)

const anyBut = (characters: string[]): string =>
  `[^\\x00-\\x1f${characters.map(one => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`).join('')}]`

/**
 * GBNF rules, of which `name` matches one line of text that holds none of the endings. GBNF cannot look ahead, so there
 * are rules for each start of an ending: `-past` goes on until it is no ending after all, and `-last` stops short.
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

/** The length of the text at the start of `answer`, which is all of it if the answer was cut off. */
export function freeTextLength(answer: string, endings: string[]): number {
  const patterns = endings.map(ending => ending.replace(/\W/g, '\\$&\\s*'))
  const end = answer.search(new RegExp(patterns.join('|')))
  return end === -1 ? answer.length : end
}

/** For a JSON string. Escapes that the model did write keep their meaning; any other backslash stands for itself. */
export const escapeForJson = (text: string): string =>
  text.replace(/\\(?:["\\/nrt]|u[\da-fA-F]{4})|["\\]/g, found => (found.length > 1 ? found : `\\${found}`))
