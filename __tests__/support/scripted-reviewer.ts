import fs from 'node:fs'
import type { Answer, SeenRequest } from './model-server.ts'

const PASS_BY_PROMPT = {
  reviewer: 'review',
  reflect: 'reflection',
  critic: 'critic',
  repeats: 'repeats',
  recheck: 'recheck',
  answer: 'answer',
  compress: 'compression',
  'replies/refusal': 'refusal',
  'replies/prose': 'prose',
  'overview/opening': 'overview',
  'revagent-commentator': 'revagent',
  'revagent-critic': 'revagent',
} as const

/** The text of each prompt up to its first placeholder. */
const OPENINGS = Object.entries(PASS_BY_PROMPT).map(([name, pass]) => {
  const template = fs.readFileSync(new URL(`../../src/prompts/${name}.md`, import.meta.url), 'utf8')
  return { opening: template.split('{{')[0]!.trim(), pass }
})

/** Tells which pass sent a request, by its system prompt. A new pass fails its tests until it is listed here. */
export function passOf({ system }: SeenRequest) {
  const known = OPENINGS.find(({ opening }) => system.startsWith(opening))
  if (!known) throw new Error(`The scripted reviewer knows no pass with this prompt: ${system.slice(0, 80)}`)
  return known.pass
}

/** The added lines of the diff that a request shows. */
export function addedLines({ prompt }: SeenRequest) {
  const diff = /<(diff|code_now)>\n([^]*?)\n<\/\1>/.exec(prompt)?.[2] ?? ''
  let path = ''
  return diff.split('\n').flatMap(row => {
    const heading = /^### (.*) \((?:added|modified|deleted|renamed from .*)\)$/.exec(row)?.[1]
    if (heading) path = heading.startsWith('"') ? JSON.parse(heading) : heading
    const added = /^(\d+)\+([^]*)$/.exec(row)
    return added ? [{ path, line: Number(added[1]), text: added[2]! }] : []
  })
}

export const claim = (path: string, line: number, quote: string, rest: object = {}) => ({
  path,
  start_line: line,
  end_line: line,
  quote,
  lens: 'bugfix',
  severity: 'medium',
  title: `Wrong result on line ${line}`,
  message: 'This gives the wrong result.',
  ...rest,
})

/** Hands in findings in the form that the request asks for. */
export function finish({ tools, prompt }: SeenRequest, findings: object[], summary = 'Changes some code.'): Answer {
  const answer = prompt.includes('Also give `summary`') ? { findings, summary } : { findings }
  return tools.length > 0 ? { calls: [{ name: 'task_done', arguments: answer }] } : { text: JSON.stringify(answer) }
}

/** A finding for each added line with `BUG name` or `BUG:high name` in it. Its title is "Bug name". */
export const plantedBugs = (request: SeenRequest) =>
  addedLines(request).flatMap(({ path, line, text }) => {
    const [, severity = 'medium', name] = /BUG(?::(\w+))? (\w+)/.exec(text) ?? []
    return name ? [claim(path, line, text, { severity, title: `Bug ${name}`, message: `The ${name} case fails.` })] : []
  })

/** A model that reports the planted bugs, upholds every finding, and calls one fixed when its mark has gone. */
export function honestReviewer(request: SeenRequest): Answer {
  const json = (value: object) => ({ text: JSON.stringify(value) })
  switch (passOf(request)) {
    case 'review':
      return finish(request, plantedBugs(request))
    case 'reflection':
      return json({ remove: [] })
    case 'refusal':
      return json({ refusal: false })
    case 'prose':
      return json({ clean: false })
    case 'repeats':
      return json({ matches: [] })
    case 'overview':
      return json({ groups: [{ title: 'Code', about: 'It changes.', files: [1] }], focus: [], requirements: [] })
    case 'critic':
      return json({ select: [], reject: [] })
    case 'revagent':
      return { text: 'No comment.' }
    case 'compression':
      return { text: 'Notes.' }
    case 'answer':
      return { calls: [{ name: 'reply', arguments: { message: 'It still stands.' } }] }
    case 'recheck': {
      const verdicts = [...request.prompt.matchAll(/^(\d+)\. \S+ Bug (\w+):/gm)].map(([, id, name]) => {
        const still = addedLines(request).find(({ text }) => new RegExp(`BUG(:\\w+)? ${name}\\b`).test(text))
        return { id: Number(id), fixed: !still, line: still?.line }
      })
      return json({ verdicts })
    }
  }
}
