// What the fault run holds against a review. It trusts the two loopback servers, and nothing that Plumbline says.
import assert from 'node:assert/strict'

export interface Bug {
  title: string
  path: string
  line: number
}

export interface Observation {
  planted: Bug[]
  /** The titles in every reply that the model server sent whole, and was not asked for again. */
  handedIn: string[]
  /** The changed lines that a reviewer was shown only in conversations that never reached their end. */
  unfinished: number
  inline: { path: string; line: number; body: string }[]
  /** The comments and the reviews of the pull request. */
  summaries: string[]
  reviews: number
  runs: number
  /** A GitLab job has no summary, so there `jobSummary` is what it printed. */
  step: { passed: boolean; status: string | undefined; errors: string[]; jobSummary: string }
}

/** A finding that is only listed as dropped has not been posted, and its copy for an agent is no second post. */
const visible = (body: string) =>
  body.replace(/<!--.*?-->|<summary>(Dropped findings|Copy for a coding agent)[^]*?<\/details>/g, '').trim()
const times = (body: string, { title }: Bug) => visible(body).match(new RegExp(`\\b${title}\\b`, 'g'))?.length ?? 0

export function judge({ planted, handedIn, unfinished, inline, summaries, reviews, runs, step }: Observation) {
  const onItsLine = (bug: Bug) =>
    inline.some(at => at.path === bug.path && at.line === bug.line && times(at.body, bug) > 0)
  const isPosted = (bug: Bug) => onItsLine(bug) || summaries.some(body => times(body, bug) > 0)
  const admitsFailure = !step.passed && step.errors.some(error => error.includes('could not be posted'))
  const unposted = planted.filter(bug => handedIn.includes(bug.title) && !isPosted(bug))
  /** The forge refused them, so the step failed, said so, and showed them in its own summary. */
  const diverted = unposted.filter(bug => admitsFailure && times(step.jobSummary, bug) > 0)

  const repeated = planted.filter(
    bug => inline.filter(at => times(at.body, bug) > 0).length > 1 || summaries.some(body => times(body, bug) > 1),
  )
  const isComplete = unfinished === 0 && planted.every(bug => isPosted(bug) || diverted.includes(bug))
  const looksComplete =
    step.passed ||
    step.status === 'complete' ||
    [...summaries, step.jobSummary].some(body => /^(### )?Review complete/m.test(visible(body)))
  return {
    lost: unposted.length - diverted.length,
    twice: repeated.length + Math.max(summaries.length - 1, 0) + Math.max(reviews - runs, 0),
    falselyComplete: Number(looksComplete && !isComplete),
    diverted: diverted.length,
  }
}

/** Spoils the record of a sound review in each way that is looked for. Throws unless each is noticed. */
export function proveChecks(sound: Observation) {
  assert.deepEqual(judge(sound), { lost: 0, twice: 0, falselyComplete: 0, diverted: 0 })
  const { title } = sound.planted[0]!
  const erased = {
    inline: sound.inline.filter(({ body }) => !body.includes(title)),
    summaries: sound.summaries.map(body => body.replaceAll(title, '')),
  }
  const spoiled: [keyof ReturnType<typeof judge>, Partial<Observation>][] = [
    ['lost', erased],
    ['lost', { inline: sound.inline.map(at => ({ ...at, line: at.line + 1 })), summaries: erased.summaries }],
    ['lost', { ...erased, step: { ...sound.step, passed: false } }],
    ['lost', { ...erased, summaries: [`<summary>Dropped findings (1)</summary>${title}</details>`] }],
    ['twice', { inline: [...sound.inline, ...sound.inline] }],
    ['twice', { summaries: [...sound.summaries, ...sound.summaries] }],
    ['twice', { reviews: sound.runs + 1 }],
    ['falselyComplete', { unfinished: 1 }],
    ['falselyComplete', { ...erased, handedIn: [] }],
  ]
  for (const [check, change] of spoiled) assert.ok(judge({ ...sound, ...change })[check] > 0, `${check} cannot fail`)
  return spoiled.length
}
