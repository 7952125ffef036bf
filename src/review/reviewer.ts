import { type Ending, runTask } from '../agent/loop.ts'
import type { Tool } from '../agent/tool.ts'
import type { Lens } from '../domain/finding.ts'
import type { Rule } from '../domain/rule.ts'
import { ModelError } from '../domain/model.ts'
import { reviewerPrompt, type Role } from './briefing.ts'
import { ANSWER_SCHEMA, type Inbox } from './inbox.ts'
import { lookupTools } from './lookup-tools.ts'
import type { Workbench } from './workbench.ts'

const NO_TOOLS_NOTE =
  "The model did not call tools, so it reviewed without looking anything up. Check the server's tool-calling set-up, or set `effort: fast`."
const UNREAD = 'The model handed in findings that could not be read, and did not send them again when asked.'
export const IN_JSON = 'Reply with the JSON alone: {"findings": [...]}.'
const WITH_TOOL = 'Call task_done with your findings.'

export const UNFINISHED: Record<Exclude<Ending, 'done'>, string> = {
  'turn-limit': 'The model reached its limit of turns before it had finished.',
  'no-progress': 'The model kept repeating itself and did not finish.',
  'no-answer': 'The model did not answer in the form asked for. Try a stronger model.',
  'output-limit': "The model's reply was cut off. Raise `max-output-tokens`.",
  'prompt-cut':
    "The server read only part of the prompt. Raise the server's context length, or set `context-window` to it.",
}

export interface Assignment {
  role: Role
  rules: Rule[]
  /** The code, and what to do with it. */
  text: string
  /** For a commentator: its lens, and how much of `text` the others share. */
  panel?: { lens: Lens; sharedLength: number }
  /** Zero for a single answer without tools. */
  toolTurns: number
  inbox: Inbox
  /** Collects the files that the model read. */
  consulted: Set<string>
  /** Called after each look-up, with the arguments and the text that the model got back. */
  onLookup?: (name: string, input: unknown, result: string) => void
}

const observed = (tool: Tool, onLookup: Assignment['onLookup']): Tool => ({
  ...tool,
  async run(input) {
    const result = await tool.run(input)
    onLookup?.(tool.spec.name, input, result.text)
    return result
  },
})

function converse(
  bench: Workbench,
  { role, rules, text, panel, toolTurns, inbox, consulted, onLookup }: Assignment,
  withTools: boolean,
): Promise<Ending> {
  const reminder = withTools ? WITH_TOOL : IN_JSON
  return runTask(bench, {
    system: reviewerPrompt(rules, bench.language, withTools, role),
    prompt: text,
    seat: panel?.lens,
    sharedLength: panel?.sharedLength,
    answerSchema: withTools ? undefined : ANSWER_SCHEMA,
    tools: withTools ? [...lookupTools(bench, consulted).map(tool => observed(tool, onLookup)), ...inbox.tools()] : [],
    onText: reply => inbox.acceptText(reply, reminder),
    lastCall: `This is your last turn. ${reminder}`,
    maxTurns: withTools ? toolTurns : 3,
  })
}

async function withToolsIfPossible(bench: Workbench, assignment: Assignment): Promise<Ending> {
  if (bench.toolsWork) {
    const ending = await converse(bench, assignment, true).catch((error: unknown) => {
      if (!(error instanceof ModelError && error.kind === 'tools-unsupported')) throw error
      bench.note(error.message)
      bench.toolsWork = false
      return 'no-answer' as const
    })
    if (ending !== 'no-answer') return ending
  }
  const ending = await converse(bench, assignment, false)
  if (ending !== 'done') return ending
  bench.note(NO_TOOLS_NOTE)
  bench.toolsWork = false
  return ending
}

/** Throws unless the reviewer finished, and all that it handed in was read. */
export function checkEnding(ending: Ending, inbox: Inbox): void {
  if (ending !== 'done') throw new ModelError('rejected', UNFINISHED[ending])
  if (inbox.awaitsResend) throw new ModelError('rejected', UNREAD)
}

/** One reviewer's conversation. Findings go to the inbox; it rejects if the reviewer did not finish. */
export async function runReviewer(bench: Workbench, assignment: Assignment): Promise<void> {
  const ending = await (assignment.toolTurns > 0
    ? withToolsIfPossible(bench, assignment)
    : converse(bench, assignment, false))
  checkEnding(ending, assignment.inbox)
}
