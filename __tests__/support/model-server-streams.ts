import type { Protocol } from '../../src/domain/model.ts'

/** In three, so that every client has to join pieces. */
function pieces(text: string): string[] {
  const size = Math.ceil(text.length / 3)
  return [0, 1, 2].map(index => text.slice(index * size, (index + 1) * size)).filter(Boolean)
}

const unnamed = (event: object) => `data: ${JSON.stringify(event)}\n\n`
const named = (event: any) => `event: ${event.type}\n${unnamed(event)}`

function chat({ id, choices: [{ message, finish_reason }], usage }: any, request: any): string[] {
  const envelope = { id, object: 'chat.completion.chunk' }
  const chunk = (delta: object, finish_reason = null) => ({
    ...envelope,
    choices: [{ index: 0, delta, finish_reason }],
  })
  const calls = (message.tool_calls ?? []).flatMap((call: any, index: number) => [
    { ...call, index, function: { name: call.function.name, arguments: '' } },
    ...pieces(call.function.arguments).map(piece => ({ index, function: { arguments: piece } })),
  ])
  const events = [
    chunk({ role: 'assistant', content: null }),
    ...pieces(message.content ?? '').map(content => chunk({ content })),
    ...calls.map((call: object) => chunk({ tool_calls: [call] })),
    chunk({}, finish_reason),
    ...(request.stream_options?.include_usage ? [{ ...envelope, choices: [], usage }] : []),
  ]
  return [...events.map(unnamed), 'data: [DONE]\n\n']
}

function responses(response: any): string[] {
  const items = response.output.flatMap((item: any, output_index: number) => {
    const at = { item_id: item.id, output_index }
    const part = { type: 'output_text', text: '', annotations: [] }
    const isText = item.type === 'message'
    const within = isText
      ? [
          { type: 'response.content_part.added', ...at, content_index: 0, part },
          ...pieces(item.content[0].text).map(delta => ({
            type: 'response.output_text.delta',
            ...at,
            content_index: 0,
            delta,
          })),
        ]
      : pieces(item.arguments).map(delta => ({ type: 'response.function_call_arguments.delta', ...at, delta }))
    const empty = isText ? { content: [] } : { arguments: '' }
    return [
      { type: 'response.output_item.added', output_index, item: { ...item, ...empty } },
      ...within,
      { type: 'response.output_item.done', output_index, item },
    ]
  })
  return [
    { type: 'response.created', response: { ...response, status: 'in_progress', output: [], usage: null } },
    ...items,
    { type: `response.${response.status}`, response },
  ].map((event, sequence_number) => named({ ...event, sequence_number }))
}

function anthropic({ content, stop_reason, usage, ...message }: any): string[] {
  const blocks = content.flatMap((block: any, index: number) => {
    const isText = block.type === 'text'
    const deltas = isText
      ? pieces(block.text).map(text => ({ type: 'text_delta', text }))
      : pieces(typeof block.input === 'string' ? block.input : JSON.stringify(block.input)).map(partial_json => ({
          type: 'input_json_delta',
          partial_json,
        }))
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...(isText ? { text: '' } : { input: {} }) } },
      ...deltas.map(delta => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]
  })
  return [
    { type: 'message_start', message: { ...message, content: [], usage: usage && { ...usage, output_tokens: 0 } } },
    { type: 'ping' },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason }, usage: usage && { output_tokens: usage.output_tokens } },
    { type: 'message_stop' },
  ].map(named)
}

/** Each turns the body of a plain reply into the server-sent events that stand for it. */
export const STREAMS: Record<Protocol, (reply: any, request: any) => string[]> = { chat, responses, anthropic }

const overloaded = { type: 'overloaded_error', message: 'Overloaded' }

export const ERROR_EVENTS: Record<Protocol, string> = {
  chat: unnamed({ error: overloaded }),
  responses: named({ type: 'error', code: 'server_error', message: 'Overloaded' }),
  anthropic: named({ type: 'error', error: overloaded }),
}

/** The index of the event that says why the reply ended. */
export const endingOf = (events: string[]): number =>
  events.findLastIndex(event => /"finish_reason":"|^event: (response\.(in)?complete|message_delta)/.test(event))
