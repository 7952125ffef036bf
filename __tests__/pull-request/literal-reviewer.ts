import type { Answer, SeenRequest } from '../support/model-server.ts'
import { claim, finish, honestReviewer, passOf } from '../support/scripted-reviewer.ts'

interface Row {
  path: string
  line: number
  isAdded: boolean
  text: string
}

const sectionOf = (prompt: string, tag: string) => new RegExp(`<${tag}>\\n([^]*?)\\n</${tag}>`).exec(prompt)?.[1] ?? ''

function rowsIn(diff: string): Row[] {
  let path = ''
  return diff.split('\n').flatMap(row => {
    path = /^### (\S+)/.exec(row)?.[1] ?? path
    const [, line, sign, text] = /^(\d+)([+ ])(.*)$/.exec(row) ?? []
    return line ? [{ path, line: Number(line), isAdded: sign === '+', text: text! }] : []
  })
}

/** The shown lines above a row, as far as the start of its function. */
function above(row: Row, rows: Row[]) {
  const earlier = rows.filter(({ path, line }) => path === row.path && line < row.line).map(({ text }) => text)
  return earlier.slice(earlier.findLastIndex(text => text.startsWith('function ')) + 1).join('\n')
}

/** Each bug on an added line, judged by the code that is `shown` and nothing else. */
function bugsIn(rows: Row[], shown: string) {
  const shows = (pattern: string) => new RegExp(`^(\\d+[+ ])\\s*${pattern}`, 'm').test(shown)
  return rows.flatMap(row => {
    const [, name, kind] = (row.isAdded && /^\s*(?:use\(')?(([a-z]+)_\w+)/.exec(row.text)) || []
    const severity = {
      broken: () => 'medium',
      guard: () => above(row, rows).includes('wipe(') && 'critical',
      query: () => (above(row, rows).includes('request.input') ? 'critical' : 'medium'),
      helper: () => !shows(`function ${name}\\(`) && 'high',
      column: () => !shows(`ALTER TABLE t ADD ${name};`) && 'high',
      setting: () => !shows(`${name}=`) && 'high',
    }[kind ?? '']?.()
    return severity ? [{ ...row, name: name!, severity, id: `${name}/${/@(\w+)/.exec(row.text)![1]}` }] : []
  })
}

const idsIn = (text: string) =>
  [...text.matchAll(/^(\d+)\. .*«(\S+)»/gm)].map(([, number, id]) => ({ number: Number(number), id }))

/**
 * A model with no memory that reports exactly what a request shows: a line that is broken in itself, a guard below
 * what it guards, a query that is fed by the request, and a helper, column or setting of which it sees no definition.
 * It searches for settings.
 */
export function literalReviewer(request: SeenRequest, round: number): Answer {
  const { prompt } = request
  const json = (value: object) => ({ text: JSON.stringify(value) })
  switch (passOf(request)) {
    case 'review': {
      const bugs = bugsIn(rowsIn(sectionOf(prompt, 'diff')), prompt)
      const settings = bugs.filter(({ name }) => name.startsWith('setting_'))
      if (request.turn === 1 && settings.length > 0)
        return { calls: settings.map(({ name }) => ({ name: 'code_search', arguments: { pattern: `^${name}=` } })) }
      return finish(
        request,
        bugs.map(({ path, line, text, severity, name, id }) =>
          claim(path, line, text, { severity, title: `Bug «${id}»`, message: `\`${name}\` fails, take ${round}.` }),
        ),
      )
    }
    case 'recheck': {
      const code = sectionOf(prompt, 'code_now')
      const bugs = bugsIn(rowsIn(code), code)
      const verdicts = idsIn(sectionOf(prompt, 'findings')).map(({ number, id }) => {
        const still = bugs.find(bug => bug.id === id)
        return { id: number, fixed: !still, line: still?.line, severity: still?.severity }
      })
      return json({ verdicts })
    }
    case 'repeats': {
      const all = idsIn(prompt)
      const matches = idsIn(sectionOf(prompt, 'new')).map(({ number, id }) => ({
        id: number,
        same_as: all.find(other => other.id === id && other.number < number)?.number ?? 0,
      }))
      return json({ matches })
    }
    default:
      return honestReviewer(request)
  }
}
