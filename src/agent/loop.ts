import {
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
  type ToolCall,
  type UserMessage,
} from '../domain/model.ts'
import { History } from './compression.ts'
import { Progress } from './progress.ts'
import { requestTokens } from './size.ts'
import { runCall, type Tool, type ToolResult } from './tool.ts'

const MAX_CALLS_A_TURN = 12
const CUT_OFF = 'Your reply was cut off at the output limit. Send what has not been recorded, more briefly.'

export interface Task
  extends Pick<ModelRequest, 'system' | 'seat' | 'answerSchema'>, Pick<UserMessage, 'sharedLength'> {
  prompt: string
  /** Empty for a task that is answered in text. */
  tools: Tool[]
  /** Takes a reply that called no tool. */
  onText(text: string): ToolResult
  /** Tells the model to finish now. */
  lastCall: string
  maxTurns: number
}

export type Ending = 'done' | 'turn-limit' | 'no-progress' | 'no-answer' | 'output-limit' | 'prompt-cut'

export interface Speaker {
  model: Model
  contextWindow: number
}

async function nextReply(history: History, model: Model, frame: ModelRequest): Promise<ModelReply> {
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

async function converse(history: History, model: Model, task: Task): Promise<Ending> {
  const { system, seat, answerSchema } = task
  const frame = { system, seat, answerSchema, tools: task.tools.map(tool => tool.spec), messages: [] }
  const progress = new Progress()
  let [reminded, promptCut] = [false, false]
  let finalTurn: Ending | undefined
  for (let turn = 1; ; turn++) {
    const { message, truncated, promptCut: cut = false } = await nextReply(history, model, frame)
    promptCut ||= cut
    const calls = message.toolCalls
    const results = calls.length > 0 ? await runCalls(task.tools, calls) : [task.onText(message.text)]
    const isDone = !truncated && results.some(result => result.done) && !results.some(result => result.refused)
    if (isDone && promptCut) return 'prompt-cut'
    if (isDone) return finalTurn === 'turn-limit' ? finalTurn : 'done'
    if (finalTurn || (calls.length === 0 && reminded)) return truncated ? 'output-limit' : (finalTurn ?? 'no-answer')

    history.messages.push(message)
    const remarks = truncated ? [CUT_OFF] : []
    if (calls.length === 0) {
      reminded = true
      remarks.push(results[0]?.text ?? '')
    } else {
      progress.record(calls, results)
      history.messages.push(
        ...calls.map((call, index) => ({ role: 'tool' as const, callId: call.id, text: results[index]?.text ?? '' })),
      )
    }
    if (turn + 1 >= task.maxTurns) finalTurn = 'turn-limit'
    else if (progress.isStuck) finalTurn = 'no-progress'
    if (finalTurn) remarks.push(task.lastCall)
    if (remarks.length > 0) history.messages.push({ role: 'user', text: remarks.join(' ') })
  }
}

/** Talks to the model until a tool says that the task is done, or a limit is reached. Work is handed in as it comes. */
export async function runTask({ model, contextWindow }: Speaker, task: Task): Promise<Ending> {
  const history = new History(
    model,
    { role: 'user', text: task.prompt, sharedLength: task.sharedLength },
    contextWindow,
  )
  try {
    return await converse(history, model, task)
  } finally {
    await history.settle()
  }
}
