import { z } from 'zod'
import { endingError } from '../../agent/ending.ts'
import { withoutThinking } from '../../agent/json.ts'
import { runTask } from '../../agent/loop.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { defineTool } from '../../agent/tool.ts'
import { viewBundle } from '../../context/bundle-view.ts'
import { viewAround } from '../../context/finding-view.ts'
import type { Finding } from '../../domain/finding.ts'
import { ModelError } from '../../domain/model.ts'
import { headRange, numberedFinding } from '../../findings/listing.ts'
import { intentSection, knownSection, otherFilesSection } from '../../review/briefing.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import { lookupTools } from '../../review/tools/lookup-tools.ts'
import type { Plan } from '../plan-review.ts'

const MAX_TURNS = 10
const CODE_TOKENS = 3000
const MAX_MESSAGES = 12
const MAX_MESSAGE_LENGTH = 4000

export interface Question {
  /** Oldest first, with secrets masked. The last is the one to answer. */
  messages: { from: string; text: string }[]
  /** For a question in a finding's thread: that finding, on its current lines. */
  finding?: Finding | undefined
  /** Shown to the model if the question is about the whole pull request. */
  openFindings: Finding[]
}

interface ReplyDraft {
  text: string
  /** The model agrees that its finding was wrong. */
  conceded: boolean
}

async function codeSections(context: ReviewContext, plan: Plan, { finding, openFindings }: Question): Promise<string> {
  const file = finding && context.files.get(finding.path)
  if (finding)
    return paragraphs(
      file && section('diff', await viewAround(file, [headRange(finding)], context, CODE_TOKENS)),
      section('your_finding', numberedFinding(finding, 0)),
    )
  const [bundle] = plan.bundles
  if (!bundle) return ''
  const { diff } = await viewBundle(bundle, context, { width: 'none', maxTokens: CODE_TOKENS })
  return paragraphs(otherFilesSection(bundle, context), section('diff', diff), knownSection(openFindings))
}

/** Has the model answer a question, with the same look-up tools that it has in a review. */
export async function answerQuestion(context: ReviewContext, plan: Plan, question: Question): Promise<ReplyDraft> {
  let answer: ReplyDraft | undefined
  const schema = z.object({ message: z.string().trim().min(1), finding_was_wrong: z.boolean().optional() })
  const reply = defineTool('reply', 'Send your answer.', schema, ({ message, finding_was_wrong = false }) => {
    answer = { text: message, conceded: finding_was_wrong && !!question.finding }
    return { text: 'Sent.', done: true }
  })
  const messages = question.messages
    .slice(-MAX_MESSAGES)
    .map(({ from, text }) => `${from}: ${text.slice(0, MAX_MESSAGE_LENGTH)}`)
  const task = {
    system: prompt('answer', { language: context.language }),
    prompt: paragraphs(
      intentSection(context.change.intent),
      await codeSections(context, plan, question),
      section('messages', paragraphs(...messages)),
    ),
    tools: [...lookupTools(context), { ...reply, submits: true }],
    onText(output: string) {
      const text = withoutThinking(output)
      answer = text ? { text, conceded: false } : undefined
      return { text: 'Call reply.', done: !!answer }
    },
    finishInstruction: 'This is your last turn. Call reply.',
    maxTurns: MAX_TURNS,
  }
  const ending = await runTask(context, task).catch((error: unknown) => {
    if (!(error instanceof ModelError && error.kind === 'tools-unsupported')) throw error
    return runTask(context, { ...task, tools: [] })
  })
  if (ending !== 'done' && ending !== 'forced-answer') throw endingError(ending)
  if (!answer) throw endingError('no-answer')
  // An answer that was forced before the model had finished looking is posted, but cannot withdraw a finding.
  return { text: answer.text, conceded: answer.conceded && ending === 'done' }
}
