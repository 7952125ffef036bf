import type { Answer, SeenRequest } from '../support/model-server.ts'
import { addedLines, claim, finish, honestReviewer, passOf } from '../support/scripted-reviewer.ts'

const MARK = /BUG(?::(\w+))? (\w+)/g
/** They share no word but the bug's name. */
const WORDINGS = [
  ['Wrong result', 'Callers get a bad value back.'],
  ['Breaks on ordinary input', 'Nothing guards against what happens here.'],
  ['Logic slip', 'Expect incorrect totals downstream.'],
  ['Mishandled case', 'Production traffic would hit that soon.'],
]

const json = (value: object): Answer => ({ text: JSON.stringify(value) })

/** The name of the planted bug that a title, a comment or a line of a prompt is about. */
export const bugIn = (text: string) => /«(\w+)»/.exec(text)?.[1]

function listedIn({ prompt }: SeenRequest, tag: string) {
  const text = new RegExp(`<${tag}>\\n([^]*?)\\n</${tag}>`).exec(prompt)?.[1] ?? ''
  return [...text.matchAll(/^(\d+)\. .*«(\w+)»/gm)].map(([, id, name]) => ({ id: Number(id), name }))
}

const marksIn = (request: SeenRequest) =>
  addedLines(request).flatMap(added =>
    [...added.text.matchAll(MARK)].map(([, severity = 'medium', name]) => ({ ...added, severity, name })),
  )

/**
 * A model that reports every `BUG name` or `BUG:high name` that it is shown, whatever has been said before, in the
 * words of `round`. Asked about earlier findings, it goes by the names.
 */
export function rewordingReviewer(request: SeenRequest, round = 0): Answer {
  switch (passOf(request)) {
    case 'review':
      return finish(
        request,
        marksIn(request).map(({ path, line, text, severity, name }, index) => {
          const [title, message] = WORDINGS[(round + (text.match(MARK)!.length > 1 ? index : 0)) % WORDINGS.length]!
          return claim(path, line, text, { severity, title: `${title} «${name}»`, message })
        }),
      )
    case 'recheck':
      return json({
        verdicts: listedIn(request, 'findings').map(({ id, name }) => {
          const still = marksIn(request).find(mark => mark.name === name)
          return { id, fixed: !still, line: still?.line }
        }),
      })
    case 'repeats':
      return json({
        matches: listedIn(request, 'new').map(({ id, name }) => ({
          id,
          same_as: listedIn(request, 'earlier').find(old => old.name === name)?.id ?? 0,
        })),
      })
    default:
      return honestReviewer(request)
  }
}
