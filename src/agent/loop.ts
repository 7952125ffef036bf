import {
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
  type ToolCall,
  type UserMessage,
} from '../domain/model.ts'
import { type Ending, outputLimitError } from './ending.ts'
import { RepetitionDetector } from './repetition.ts'
import { requestTokens } from './size.ts'
import { runCall, type Tool, type ToolResult } from './tool.ts'
import { Transcript } from './transcript.ts'

const MAX_CALLS_A_TURN = 12
const CUT_OFF = 'Your reply was cut off at the output limit. Send what has not been recorded, more briefly.'

export interface Task
  extends Pick<ModelRequest, 'system' | 'modelRole' | 'answerSchema'>, Pick<UserMessage, 'sharedLength'> {
  prompt: string
  /** Empty for a task that is answered in text. */
  tools: Tool[]
  /** Takes a reply that called no tool. */
  onText(text: string): ToolResult
  /** Takes what no tool read in a reply with calls: its text, and the arguments of calls to tools that do not exist. */
  afterCalls?(text: string, strayArguments: string[]): ToolResult
  /** Tells the model to finish now. */
  lastCall: string
  maxTurns: number
}

export interface AgentModel {
  model: Model
  contextWindow: number
}

async function nextReply(history: Transcript, model: Model, frame: ModelRequest): Promise<ModelReply> {
  await history.makeRoom(requestTokens(frame))
  const request = { ...frame, messages: [...history.messages] }
  try {
    return await model.complete(request)
  } catch (error) {
    const isTooLong = error instanceof ModelError && error.kind === 'context-length'
    if (isTooLong && (await history.compress())) return nextReply(history, model, frame)
    throw error
  }
}

function runCalls(tools: Tool[], calls: ToolCall[]): Promise<ToolResult[]> {
  const isLookup = (call: ToolCall): boolean => !tools.some(tool => tool.submits && tool.spec.name === call.name)
  const postponed = new Set(calls.filter(isLookup).slice(MAX_CALLS_A_TURN))
  const tooMany = { text: `Error: at most ${MAX_CALLS_A_TURN} look-ups a turn.` }
  return Promise.all(calls.map(async call => (postponed.has(call) ? tooMany : runCall(tools, call))))
}

/** The result of each call, and the task's response to the rest of the reply. */
async function respond(task: Task, { text, toolCalls }: ModelReply['message']): Promise<[ToolResult[], ToolResult]> {
  if (toolCalls.length === 0) return [[], task.onText(text)]
  const results = await runCalls(task.tools, toolCalls)
  const strays = toolCalls.filter(call => !task.tools.some(tool => tool.spec.name === call.name))
  return [
    results,
    task.afterCalls?.(
      text,
      strays.map(call => call.arguments),
    ) ?? { text: '' },
  ]
}

async function converse(history: Transcript, model: Model, task: Task): Promise<Ending> {
  const { system, modelRole, answerSchema } = task
  const frame = { system, modelRole, answerSchema, tools: task.tools.map(tool => tool.spec), messages: [] }
  const progress = new RepetitionDetector()
  let [wasText, historyCut] = [false, false]
  let lastTurn: Ending | undefined
  for (let turn = 1; ; turn++) {
    const reply = await nextReply(history, model, frame)
    const { message, truncated, promptCut = false } = reply
    const calls = message.toolCalls
    const [results, response] = await respond(task, message)
    if (promptCut && turn === 1) return 'prompt-cut'
    historyCut ||= promptCut

    const all = [...results, response]
    const isDone = !truncated && all.some(result => result.done) && !all.some(result => result.refused)
    const isOver = isDone || lastTurn || (calls.length === 0 && wasText)
    if (isOver && historyCut) return 'history-cut'
    // A model that was stopped while it may have had more to look at has not finished.
    if (isDone) return lastTurn && !progress.isStuck ? 'forced-answer' : 'done'
    if (isOver && truncated) throw outputLimitError(reply)
    if (isOver) return lastTurn ?? 'no-answer'

    wasText = calls.length === 0
    if (!wasText) progress.record(calls, all)
    if (turn + 1 >= task.maxTurns) lastTurn = 'turn-limit'
    else if (progress.isStuck || progress.isIdle) lastTurn = 'no-progress'
    history.add(
      message,
      calls.map((call, index) => ({ role: 'tool', callId: call.id, text: results[index]?.text ?? '' })),
      [truncated && CUT_OFF, response.text, lastTurn && task.lastCall].filter(Boolean).join(' '),
    )
  }
}

/** Talks to the model until a tool says that the task is done, or a limit is reached. Work is handed in as it comes. */
export async function runTask({ model, contextWindow }: AgentModel, task: Task): Promise<Ending> {
  const history = new Transcript(
    model,
    { role: 'user', text: task.prompt, sharedLength: task.sharedLength },
    contextWindow,
  )
  try {
    return await converse(history, model, task)
  } finally {
    await history.waitForSummary()
  }
}
