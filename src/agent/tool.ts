import { z } from 'zod'
import { isRecord } from '../domain/collections.ts'
import { messageOf } from '../domain/errors.ts'
import type { ToolCall, ToolSpec } from '../domain/model.ts'
import { readJson } from './json.ts'

export interface ToolResult {
  text: string
  /** The call completes the task. */
  done?: boolean
  /** Part of the call was not accepted, so the task cannot end on this turn. */
  refused?: boolean
}

export interface Tool {
  spec: ToolSpec
  /** The tool receives the model's work, rather than looking something up. */
  submits?: boolean
  /** `run` gets the arguments as the model wrote them, so that it can keep the whole parts of broken ones. */
  takesText?: boolean
  run(input: unknown): Promise<ToolResult> | ToolResult
}

const MAX_ERROR_LENGTH = 1000
const MAX_LOOKUPS_PER_TURN = 12

const errorText = (reason: string): string =>
  `Error: ${reason.length > MAX_ERROR_LENGTH ? `${reason.slice(0, MAX_ERROR_LENGTH)} [Cut]` : reason}`

/** Models write null for an argument that they leave out. */
const withoutNulls = (input: unknown): unknown =>
  isRecord(input) ? Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null)) : input

/** Leaves bounds and `$schema` out of the JSON Schema, since they would cost tokens in every request. */
function parametersOf(schema: z.ZodType): Record<string, unknown> {
  const dropped = new Set(['$schema', 'minimum', 'maximum'])
  const json = JSON.stringify(z.toJSONSchema(schema, { io: 'input' }), (key, value: unknown) =>
    dropped.has(key) ? undefined : value,
  )
  return JSON.parse(json) as Record<string, unknown>
}

export function defineTool<Schema extends z.ZodType>(
  name: string,
  description: string,
  schema: Schema,
  run: (input: z.output<Schema>) => Promise<ToolResult> | ToolResult,
): Tool {
  return {
    spec: { name, description, parameters: parametersOf(schema) },
    run(input) {
      const parsed = schema.safeParse(withoutNulls(input))
      return parsed.success ? run(parsed.data) : { text: errorText(z.prettifyError(parsed.error)), refused: true }
    },
  }
}

export const findTool = (tools: Tool[], call: ToolCall): Tool | undefined =>
  tools.find(({ spec }) => spec.name === call.name)

/** Runs the calls of one turn in parallel. Only look-ups are limited in number, so that no submitted work is lost. */
export function runCalls(tools: Tool[], calls: ToolCall[]): Promise<ToolResult[]> {
  const overLimit = new Set(calls.filter(call => !findTool(tools, call)?.submits).slice(MAX_LOOKUPS_PER_TURN))
  const tooMany = { text: `Error: at most ${MAX_LOOKUPS_PER_TURN} look-ups a turn.` }
  return Promise.all(calls.map(async call => (overLimit.has(call) ? tooMany : runCall(tools, call))))
}

async function runCall(tools: Tool[], call: ToolCall): Promise<ToolResult> {
  const tool = findTool(tools, call)
  if (!tool)
    return { text: `Error: no such tool. Use ${tools.map(({ spec }) => spec.name).join(', ')}.`, refused: true }
  const input = tool.takesText ? call.arguments : readJson(call.arguments.trim() || '{}')
  if (input === undefined)
    return { text: 'Error: the arguments are not one JSON object. Send the call again.', refused: true }
  try {
    return await tool.run(input)
  } catch (error) {
    return { text: errorText(messageOf(error)), refused: tool.submits ?? false }
  }
}
