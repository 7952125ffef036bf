// One review of the fault run: a pull request with planted bugs, and a model and a forge that fail by the seed.
import { createHash } from 'node:crypto'
import type { Fault as ForgeFault } from '../../__tests__/support/github/http.ts'
import {
  type Answer,
  type Fault,
  type SeenRequest,
  STREAM_FAULTS,
  type StreamFault,
} from '../../__tests__/support/model-server.ts'
import { type ForgeName, startScenario } from '../../__tests__/support/scenario.ts'
import { addedLines, finish, honestReviewer, passOf, plantedBugs } from '../../__tests__/support/scripted-reviewer.ts'
import { PROTOCOLS } from '../../src/domain/model.ts'
import type { Bug, Observation } from './fault-checks.ts'

const EITHER = {
  '429': { status: 429, headers: { 'retry-after': '1' } },
  '500': { status: 500 },
  hang: { hang: true },
  'truncated JSON': { cutJson: true },
} as const
const MODEL_FAULTS: Record<string, Fault | StreamFault> = {
  ...EITHER,
  '422': { status: 422 },
  'hang in the body': { hang: 'body' },
  ...Object.fromEntries(STREAM_FAULTS.map(how => [`stream: ${how}`, how])),
}
const READ_FAULTS: Record<string, ForgeFault> = { ...EITHER, '502': { status: 502 } }
const WRITE_FAULTS: Record<string, ForgeFault> = {
  ...EITHER,
  '422': { status: 422 },
  '502 that took effect': { status: 502, afterEffect: true },
  'hang that took effect': { hang: true, afterEffect: true },
}

/** From 0 to 1, by its arguments alone, so that the order in which calls arrive changes nothing. */
const chance = (...key: unknown[]) => createHash('sha256').update(JSON.stringify(key)).digest().readUInt32BE() / 2 ** 32
const pick = <Item>(items: readonly Item[], ...key: unknown[]) => items[Math.floor(chance(...key) * items.length)]!

function plant(seed: string) {
  const planted: Bug[] = []
  const head: Record<string, string> = {}
  for (let file = 0; file < pick([2, 3, 4, 5], seed, 'files'); file++) {
    const path = `src/part${file}.txt`
    head[path] = ['a', 'b']
      .map((letter, index) => {
        const name = `n${file}${letter}`
        const severity = planted.length === 0 ? 'medium' : pick(['high', 'medium', 'low'], seed, name)
        planted.push({ title: `Bug ${name}`, path, line: 1 + index * 7 })
        return `run(${name}) # BUG:${severity} ${name}\n${'pass\n'.repeat(6)}`
      })
      .join('')
  }
  return { planted, head }
}

/** With tools, it hands in each file's first bug early and the second at the end, so that a fault can fall between. */
function answerTo(request: SeenRequest): { answer: Answer; titles: string[]; ends: boolean } {
  if (passOf(request) !== 'review') return { answer: honestReviewer(request), titles: [], ends: false }
  const hasTools = request.tools.length > 0
  const ends = !hasTools || request.turn > 1
  const findings = plantedBugs(request).filter(bug => !hasTools || bug.title.endsWith(ends ? 'b' : 'a'))
  const answer = ends ? finish(request, findings) : { calls: [{ name: 'code_comment', arguments: { findings } }] }
  return { answer, titles: findings.map(bug => bug.title), ends }
}

/** `count` is told of each call and each fault while faults are on. */
export async function faultyReview(forge: ForgeName, seed: string, rate: number, count: (what: string) => void) {
  const { planted, head } = plant(seed)
  const scenario = await startScenario({ forge, head })
  const [replies, open, attempts] = [new Map<string, string[]>(), new Set<string>(), new Map<string, number>()]
  const state = { rate, runs: 0, writeFailed: false }

  function faultFor<Kind>(side: string, call: string, faults: Record<string, Kind>) {
    if (state.rate === 0) return undefined
    attempts.set(call, (attempts.get(call) ?? 0) + 1)
    count(`${side} calls`)
    if (chance(seed, call, attempts.get(call)) >= state.rate) return undefined
    const kind = pick(Object.keys(faults), seed, call, attempts.get(call), 'kind')
    count(`${side} faults`)
    count(`${side} faults: ${kind}`)
    return faults[kind]
  }
  scenario.script = request => {
    // Lines are tracked, not conversations, because a refused conversation may be finished as two smaller ones.
    const lens = /your lens is (\w+)/.exec(request.prompt)?.[1]
    const shown = passOf(request) === 'review' ? addedLines(request).map(at => `${lens} ${at.path}:${at.line}`) : []
    for (const line of shown) open.add(line)
    // On a busy machine, a sound reply can miss `request-timeout`.
    const call = JSON.stringify([state.runs, request.body])
    if (replies.delete(call)) count('model replies that came too late')
    const fault = faultFor('model', call, MODEL_FAULTS)
    if (typeof fault === 'string') {
      // The stream holds a well-formed answer without findings, so taking it for whole makes the review falsely complete.
      const after = pick([0.3, 0.7, 1, 1], seed, call, attempts.get(call), 'after')
      const answer = passOf(request) === 'review' ? finish(request, []) : answerTo(request).answer
      return { ...answer, breaks: { how: fault, after } }
    }
    if (fault) return fault
    const { answer, titles, ends } = answerTo(request)
    replies.set(call, titles)
    if (ends) for (const line of shown) open.delete(line)
    return answer
  }
  scenario.site.fault = ({ method, operation }) => {
    const isWrite = method !== 'GET' && !operation.startsWith('graphql/')
    const fault = faultFor('forge', operation, isWrite ? WRITE_FAULTS : READ_FAULTS)
    state.writeFailed ||= isWrite && !!fault
    return fault
  }

  const effort = pick(['standard', 'standard', 'paper', 'paper', 'fast', 'deep'], seed, 'effort')
  const inputs = { effort, protocol: pick(PROTOCOLS, seed, 'protocol'), 'request-timeout': 10 }
  async function run(): Promise<Observation> {
    open.clear()
    const { code, outputs, commands, jobSummary, stdout, stderr } = await scenario.run({ inputs })
    const { threads, comments, reviews } = scenario.pull
    return {
      planted,
      handedIn: [...new Set([...replies.values()].flat())],
      unfinished: open.size,
      inline: threads.map(({ path, line, comments: [first] }) => ({ path, line, body: first?.body ?? '' })),
      summaries: comments.map(comment => comment.body),
      reviews: reviews.filter(review => review.body).length,
      runs: ++state.runs,
      step: {
        passed: code === 0,
        status: outputs.status,
        errors: [...commands, ...stderr.split('\n')].filter(line => /^(::error|error:)/.test(line)),
        jobSummary: forge === 'github' ? jobSummary : stdout,
      },
    }
  }
  try {
    const first = await run()
    // What a person would do next. It has to finish the review without repeating any of it.
    state.rate = 0
    const rerun = !first.step.passed || state.writeFailed ? await run() : undefined
    return { first, rerun, violations: scenario.site.violations }
  } finally {
    await scenario.close()
  }
}
