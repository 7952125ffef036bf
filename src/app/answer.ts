import { z } from 'zod'
import { endingError } from '../agent/ending.ts'
import { withoutThinking } from '../agent/json.ts'
import { runTask } from '../agent/loop.ts'
import { paragraphs, prompt, section } from '../agent/prompt.ts'
import { defineTool } from '../agent/tool.ts'
import { viewBundle } from '../context/bundle-view.ts'
import { viewAround } from '../context/finding-view.ts'
import type { Finding } from '../domain/finding.ts'
import { ModelError } from '../domain/model.ts'
import { headRange, listed } from '../findings/listing.ts'
import { intentSection, knownSection, otherFilesSection } from '../review/briefing.ts'
import type { ReviewContext } from '../review/review-context.ts'
import { lookupTools } from '../review/tools/lookup-tools.ts'
import type { Plan } from './plan-review.ts'

const MAX_TURNS = 10
const CODE_TOKENS = 3000
const MAX_MESSAGES = 12
const MAX_MESSAGE_LENGTH = 4000

export interface Question {
  /** Oldest first, with secrets masked. The last is the one to answer. */
  messages: { from: string; text: string }[]
  /** The finding whose thread this is, on its present lines. */
  finding?: Finding | undefined
  /** For a question about the whole pull request. */
  known: Finding[]
}

export interface Answer {
  text: string
  conceded: boolean
}

async function codeFor(context: ReviewContext, plan: Plan, { finding, known }: Question): Promise<string> {
  const file = finding && context.files.get(finding.path)
  if (finding)
    return paragraphs(
      file && section('diff', await viewAround(file, [headRange(finding)], context, CODE_TOKENS)),
      section('your_finding', listed(finding, 0)),
    )
  const [bundle] = plan.bundles
  if (!bundle) return ''
  const { diff } = await viewBundle(bundle, context, { codeContext: false, maxTokens: CODE_TOKENS })
  return paragraphs(otherFilesSection(bundle, context), section('diff', diff), knownSection(known))
}

/** Answers a maintainer from the code, with the reviewer's own tools for reading. */
export async function answer(context: ReviewContext, plan: Plan, question: Question): Promise<Answer> {
  let given: Answer | undefined
  const schema = z.object({ message: z.string().trim().min(1), finding_was_wrong: z.boolean().optional() })
  const reply = defineTool('reply', 'Send your answer.', schema, ({ message, finding_was_wrong = false }) => {
    given = { text: message, conceded: finding_was_wrong && !!question.finding }
    return { text: 'Sent.', done: true }
  })
  const messages = question.messages
    .slice(-MAX_MESSAGES)
    .map(({ from, text }) => `${from}: ${text.slice(0, MAX_MESSAGE_LENGTH)}`)
  const task = {
    system: prompt('answer', { language: context.language }),
    prompt: paragraphs(
      intentSection(context.change.intent),
      await codeFor(context, plan, question),
      section('messages', paragraphs(...messages)),
    ),
    tools: [...lookupTools(context), { ...reply, submits: true }],
    onText(said: string) {
      const text = withoutThinking(said)
      given = text ? { text, conceded: false } : undefined
      return { text: 'Call reply.', done: !!given }
    },
    lastCall: 'This is your last turn. Call reply.',
    maxTurns: MAX_TURNS,
  }
  const ending = await runTask(context, task).catch((error: unknown) => {
    if (!(error instanceof ModelError && error.kind === 'tools-unsupported')) throw error
    return runTask(context, { ...task, tools: [] })
  })
  if (ending !== 'done' && ending !== 'forced-answer') throw endingError(ending)
  if (!given) throw endingError('no-answer')
  // A model that was stopped early may speak, but withdraws no finding.
  return { text: given.text, conceded: given.conceded && ending === 'done' }
}
