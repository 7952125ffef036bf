import { z } from 'zod'
import { ask } from '../agent/ask.ts'
import { type Ending, endingError } from '../agent/ending.ts'
import { withoutThinking } from '../agent/json.ts'
import { runTask, type Task } from '../agent/loop.ts'
import { paragraphs, prompt, section } from '../agent/prompt.ts'
import type { Tool } from '../agent/tool.ts'
import type { Lens } from '../domain/finding.ts'
import { ModelError } from '../domain/model.ts'
import type { Rule } from '../domain/rule.ts'
import { clip, oneLine } from '../report/text.ts'
import { reviewerPrompt, type Role } from './briefing.ts'
import type { ToolUse } from './pass.ts'
import { ANSWER_SCHEMA, ANSWER_SCHEMA_WITH_LEADS, type ClaimCollector } from './replies/claim-collector.ts'
import type { ReviewContext } from './review-context.ts'
import { lookupTools } from './tools/lookup-tools.ts'

/** Leaves room to ask again for an answer that could not be read. */
const TURNS_WITHOUT_TOOLS = 3
const NO_TOOLS_NOTE =
  "The model did not call tools, so it reviewed without looking anything up. Check the server's tool-calling set-up, or set `effort: fast`."
const UNREADABLE_FINDING =
  'The model handed in a finding that could not be read, and nothing that it sent afterwards is clearly that one. Review again, or try a stronger model.'
const ONLY_PROSE =
  'The model described a problem in prose, but reported no finding. Review again, or try a stronger model. It wrote:'
const MAX_QUOTED_LENGTH = 300
const IN_JSON = 'Reply with the JSON alone: {"findings": [...]}.'
const WITH_TOOL = 'Call task_done with your findings.'
const RESTATE = 'Those replies of yours were not in the form asked for. Include each defect that they describe.'

/** One conversation in which the model reviews code. */
export interface ReviewerTask {
  role: Role
  rules: Rule[]
  /** The first message: the code, and what to do with it. */
  text: string
  /** Set for a commentator: its lens, and the length of the start of `text` that all commentators share. */
  panel?: { lens: Lens; sharedLength: number }
  /** Undefined for a single answer without tools. */
  tools: ToolUse | undefined
  collector: ClaimCollector
  /** Collects the files that the model read. */
  readPaths: Set<string>
  /** Called after each look-up, with the arguments and the text that the model got back. */
  onLookup?: (name: string, input: unknown, result: string) => void
}

const reportingLookups = (tool: Tool, onLookup: ReviewerTask['onLookup']): Tool => ({
  ...tool,
  async run(input) {
    const result = await tool.run(input)
    onLookup?.(tool.spec.name, input, result.text)
    return result
  },
})

function taskFor(
  context: ReviewContext,
  { role, rules, text, panel, tools, collector, readPaths, onLookup }: ReviewerTask,
): Task {
  const withTools = !!tools
  const reminder = withTools ? WITH_TOOL : IN_JSON
  const answerSchema = context.change.leads?.size ? ANSWER_SCHEMA_WITH_LEADS : ANSWER_SCHEMA
  return {
    system: reviewerPrompt(rules, context.language, withTools, role),
    prompt: text,
    modelRole: panel?.lens,
    sharedLength: panel?.sharedLength,
    answerSchema: withTools ? undefined : answerSchema,
    tools: withTools
      ? [
          ...lookupTools(context, readPaths, tools.lookups).map(tool => reportingLookups(tool, onLookup)),
          ...collector.tools(answerSchema),
        ]
      : [],
    onText: reply => collector.acceptText(reply, reminder),
    afterCalls: (said, unknownToolArguments) => collector.afterCalls(said, unknownToolArguments),
    onAbandoned: parts => collector.keepAbandoned(parts),
    finishInstruction: `This is your last turn. ${reminder}`,
    maxTurns: tools?.maxTurns ?? TURNS_WITHOUT_TOOLS,
  }
}

/** Some servers drop the tools without a word, so a model that never calls one is asked again without them. */
async function runWithToolsIfPossible(context: ReviewContext, review: ReviewerTask): Promise<Ending> {
  const replies = new Set<string>()
  if (context.toolSupport.isAvailable) {
    const task = taskFor(context, review)
    let hasCalled = false
    const ending = await runTask(context, {
      ...task,
      onText(text) {
        replies.add(withoutThinking(text))
        return task.onText(text)
      },
      afterCalls(text, unknownToolArguments) {
        hasCalled = true
        return review.collector.afterCalls(text, unknownToolArguments)
      },
    }).catch((error: unknown) => {
      if (hasCalled || !(error instanceof ModelError && error.kind === 'tools-unsupported')) throw error
      context.note(error.message)
      context.toolSupport.recordFailure()
      return 'no-answer' as const
    })
    if (ending !== 'no-answer' || hasCalled) return ending
  }
  // The new conversation must see what the model has said, or a bug told in prose would be lost.
  const earlierReplies = paragraphs(...replies)
  const text = paragraphs(
    review.text,
    section('your_earlier_replies', earlierReplies),
    earlierReplies !== '' && RESTATE,
  )
  const ending = await runTask(context, taskFor(context, { ...review, text, tools: undefined }))
  if (ending !== 'done') return ending
  context.note(NO_TOOLS_NOTE)
  context.toolSupport.recordFailure()
  return ending
}

/** Throws unless the model finished and every finding that it reported could be read. */
function checkEnding(ending: Ending, collector: ClaimCollector): void {
  if (ending !== 'done') throw endingError(ending)
  if (collector.awaitsResend) throw new ModelError('rejected', UNREADABLE_FINDING)
}

/** Some models always chat beside their answer. Code cannot tell that from the account of a bug, so the model is asked. */
async function checkProse({ model }: ReviewContext, prose: string): Promise<void> {
  const { clean } = await ask(model, prompt('replies/prose'), section('text', prose), z.object({ clean: z.boolean() }))
  if (!clean) throw new ModelError('rejected', `${ONLY_PROSE} "${clip(oneLine(prose), MAX_QUOTED_LENGTH)}"`)
}

/** Holds the conversation, whose findings go to the task's collector. Rejects if the model did not finish. */
export async function runReviewer(context: ReviewContext, review: ReviewerTask): Promise<void> {
  const ending = await (review.tools
    ? runWithToolsIfPossible(context, review)
    : runTask(context, taskFor(context, review)))
  checkEnding(ending, review.collector)
  const prose = review.collector.unreportedProse
  if (prose) await checkProse(context, prose)
}
