// Says whether a grammar allows a text, as llama.cpp would. It knows the part of GBNF that Plumbline writes.

/** From a position in the text to each position at which a match can end. */
type Matcher = (text: string, at: number) => number[]

const TOKEN = /"(?:[^"\\]|\\.)*"|\[(?:[^\]\\]|\\.)*\]|\{\d+,\d*\}|[\w-]+|[()|?]/g
const after = (matcher: Matcher, text: string, starts: number[]) => [
  ...new Set(starts.flatMap(at => matcher(text, at))),
]

function repeated(matcher: Matcher, token: string): Matcher {
  const [min, max] = token === '?' ? ['0', '1'] : token.slice(1, -1).split(',')
  return (text, at) => {
    const ends: number[] = []
    for (let [count, now] = [0, [at]]; now.length > 0 && count <= Number(max || Infinity); count++) {
      if (count >= Number(min)) ends.push(...now)
      now = after(matcher, text, now)
    }
    return ends
  }
}

export function allowedBy(gbnf: string): (text: string) => boolean {
  const rules = new Map<string, Matcher>()
  function single(token: string): Matcher {
    if (token.startsWith('"')) {
      const literal: string = JSON.parse(token)
      return (text, at) => (text.startsWith(literal, at) ? [at + literal.length] : [])
    }
    if (!token.startsWith('[')) return (text, at) => rules.get(token)!(text, at)
    const characters = new RegExp(token)
    return (text, at) => (characters.test(text.charAt(at)) ? [at + 1] : [])
  }
  function group(tokens: string[]): Matcher {
    const alternatives: Matcher[][] = [[]]
    for (let token = tokens.shift(); token && token !== ')'; token = tokens.shift()) {
      const sequence = alternatives.at(-1)!
      if (token === '|') alternatives.push([])
      else if (/^[?{]/.test(token)) sequence.push(repeated(sequence.pop()!, token))
      else sequence.push(token === '(' ? group(tokens) : single(token))
    }
    return (text, at) => alternatives.flatMap(steps => steps.reduce((now, step) => after(step, text, now), [at]))
  }
  for (const [, name, body] of gbnf.matchAll(/^(\S+) ::= (.*)$/gm)) rules.set(name!, group([...body!.match(TOKEN)!]))
  return text => single('root')(text, 0).includes(text.length)
}
