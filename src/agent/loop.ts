import { type Model, ModelError, type ModelReply, type ModelRequest, type UserMessage } from '../domain/model.ts'
import { type Ending, outputLimitError } from './ending.ts'
import { sentences } from './prompt.ts'
import { RepetitionDetector } from './repetition.ts'
import { requestTokens } from './token-count.ts'
import { findTool, runCalls, type Tool, type ToolResult } from './tool.ts'
import { Transcript } from './transcript.ts'

const CUT_OFF = 'Your reply was cut off at the output limit. Send what has not been recorded, more briefly.'

export interface Task
  extends
    Pick<ModelRequest, 'system' | 'modelRole' | 'answerSchema' | 'onAbandoned'>,
    Pick<UserMessage, 'sharedLength'> {
  prompt: string
  /** The list is empty for a task that is answered in text. */
  tools: Tool[]
  /** Handles a reply that called no tool. */
  onText(text: string): ToolResult
  /** Handles the rest of a reply that called tools: its text, and the arguments of calls to unknown tools. */
  afterCalls?(text: string, unknownToolArguments: string[]): ToolResult
  /** The instruction that tells the model to finish on its next turn. */
  finishInstruction: string
  maxTurns: number
}

export interface AgentModel {
  model: Model
  contextWindow: number
}

/**
 * Asks the model, runs the tools that it calls and sends back the results, until the task is done or a limit is
 * reached. The task's tools and callbacks receive the work as it comes, so only the way that it ended is returned.
 */
export async function runTask({ model, contextWindow }: AgentModel, task: Task): Promise<Ending> {
  const firstMessage: UserMessage = { role: 'user', text: task.prompt, sharedLength: task.sharedLength }
  const transcript = new Transcript(model, firstMessage, contextWindow)
  return runTurns(model, task, transcript).finally(() => transcript.waitForSummary())
}

async function runTurns(model: Model, task: Task, transcript: Transcript): Promise<Ending> {
  const repetition = new RepetitionDetector()
  let previousTurnWasText = false
  let historyWasCut = false
  /** This is set once the model has been told that its next turn is the last. */
  let stopReason: Ending | undefined
  for (let turn = 1; ; turn++) {
    const reply = await requestReply(model, task, transcript)
    const { message, truncated, promptCut = false } = reply
    const isText = message.toolCalls.length === 0
    const toolResults = await runCalls(task.tools, message.toolCalls)
    const feedback = isText ? task.onText(message.text) : handleRestOfReply(task, message)
    if (promptCut && turn === 1) return 'prompt-cut'
    historyWasCut ||= promptCut

    const results = [...toolResults, feedback]
    const isDone = !truncated && results.some(result => result.done) && !results.some(result => result.refused)
    if (isDone || stopReason || (isText && previousTurnWasText)) {
      if (historyWasCut) return 'history-cut'
      if (truncated) throw outputLimitError(reply)
      if (!isDone) return stopReason ?? 'no-answer'
      // A model that was told to stop may have had more to look at, unless it was only repeating itself.
      return stopReason && !repetition.isStuck ? 'forced-answer' : 'done'
    }

    previousTurnWasText = isText
    if (!isText) repetition.record(message.toolCalls, results)
    if (turn + 1 >= task.maxTurns) stopReason = 'turn-limit'
    else if (repetition.isStuck || repetition.isIdle) stopReason = 'no-progress'
    const reminder = sentences(truncated && CUT_OFF, feedback.text, stopReason && task.finishInstruction)
    transcript.addTurn(message, toolResults, reminder)
  }
}

/** If the server finds the conversation too long, it is compressed and sent again. */
async function requestReply(model: Model, task: Task, transcript: Transcript): Promise<ModelReply> {
  const { system, modelRole, answerSchema, onAbandoned } = task
  const request = { system, modelRole, answerSchema, tools: task.tools.map(tool => tool.spec), messages: [] }
  await transcript.makeRoom(requestTokens(request))
  try {
    return await model.complete({ ...request, messages: [...transcript.messages], onAbandoned })
  } catch (error) {
    const isTooLong = error instanceof ModelError && error.kind === 'context-length'
    if (isTooLong && (await transcript.compress())) return requestReply(model, task, transcript)
    throw error
  }
}

function handleRestOfReply(task: Task, { text, toolCalls }: ModelReply['message']): ToolResult {
  const unknownToolArguments = toolCalls.filter(call => !findTool(task.tools, call)).map(call => call.arguments)
  return task.afterCalls?.(text, unknownToolArguments) ?? { text: '' }
}
