import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text as readText } from 'node:stream/consumers'
import { PROTOCOLS, type Protocol } from '../../src/domain/model.ts'
import { DIALECTS, type Completion } from './model-server-protocols.ts'
import { endingOf, ERROR_EVENTS, STREAMS } from './model-server-streams.ts'

/** A request as it looks in any of the three protocols. */
export interface SeenRequest {
  protocol: Protocol
  /** With the query. */
  path: string
  body: any
  headers: IncomingHttpHeaders
  system: string
  /** Roles are `user`, `assistant` and `tool`. */
  messages: { role: string; text: string }[]
  tools: string[]
  /** The text of all messages, without the system prompt. */
  prompt: string
  /** 1 + the assistant messages so far. */
  turn: number
}

export interface Answer {
  text?: string
  calls?: { name: string; arguments: object | string }[]
  truncated?: boolean
  /** Defaults to characters / 4 of the request and of the reply. `null` reports none. */
  usage?: { inputTokens?: number; cachedTokens?: number; outputTokens?: number } | null
  /**
   * Spoils the stream after this share of the events before its ending, by default all of them. It then goes silent,
   * sends only keep-alives, loses its connection, ends as if it were whole, or sends an error event.
   */
  breaks?: { how: StreamFault; after?: number }
}

export const STREAM_FAULTS = ['stall', 'keep-alive', 'reset', 'end', 'error'] as const
export type StreamFault = (typeof STREAM_FAULTS)[number]

export type Fault =
  /** A body that is not a string is sent as JSON. */
  | { status: number; body?: unknown; headers?: Record<string, string> }
  /** `'body'` sends the headers and the start of the body first. */
  | { hang: true | 'body' }
  | { cutJson: true }

export type Script = (request: SeenRequest) => Answer | Fault | Promise<Answer | Fault>

export interface ModelServer {
  /** Ends in `/v1`. */
  url: string
  requests: SeenRequest[]
  close(): Promise<void>
}

const JSON_TYPE = { 'content-type': 'application/json' }

const refusal = (status: number, message: string): Fault => ({ status, body: { error: { message } } })

function sendFault(response: ServerResponse, fault: Fault): void {
  if ('status' in fault) {
    const { status, body = { error: { message: `Scripted status ${status}` } }, headers } = fault
    response.writeHead(status, { ...JSON_TYPE, ...headers }).end(typeof body === 'string' ? body : JSON.stringify(body))
  } else if ('cutJson' in fault) response.writeHead(200, JSON_TYPE).end('{"id": "cut')
  else if (fault.hang === 'body') response.writeHead(200, JSON_TYPE).write('{"id": ')
}

function sendAnswer(response: ServerResponse, request: SeenRequest, answer: Answer): void {
  const { protocol, body } = request
  const reply = DIALECTS[protocol].write(complete(request, answer))
  if (!body.stream) {
    if (answer.breaks) return sendFault(response, { cutJson: true })
    return void response.writeHead(200, JSON_TYPE).end(JSON.stringify(reply))
  }
  const events = STREAMS[protocol](reply, body)
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  if (!answer.breaks) return void response.end(events.join(''))

  const { how, after = 1 } = answer.breaks
  const start = events.slice(0, Math.ceil(endingOf(events) * after)).join('')
  response.write(start + (how === 'error' ? ERROR_EVENTS[protocol] : ''), () => {
    if (how === 'reset') response.destroy()
    if (how === 'end' || how === 'error') response.end()
  })
  if (how === 'keep-alive') {
    const timer = setInterval(() => response.write(': waiting\n\nevent: ping\ndata: {"type":"ping"}\n\n'), 50)
    response.on('close', () => clearInterval(timer))
  }
}

/** Ids rest on the turn alone, so that parallel conversations give the same bytes in any order. */
function complete(request: SeenRequest, { text = '', calls = [], truncated = false, usage }: Answer): Completion {
  const written = calls.map((call, index) => ({
    id: `call_${request.turn}_${index}`,
    name: call.name,
    arguments: typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments),
  }))
  const reply = text + written.map(call => call.name + call.arguments).join('')
  const counted = {
    inputTokens: Math.ceil(JSON.stringify(request.body).length / 4),
    cachedTokens: 0,
    outputTokens: Math.ceil(reply.length / 4),
  }
  return {
    id: `reply_${request.turn}`,
    text,
    calls: written,
    truncated,
    usage: usage === null ? null : { ...counted, ...usage },
  }
}

const presents = (headers: IncomingHttpHeaders, key: string) =>
  headers.authorization === `Bearer ${key}` || headers['x-api-key'] === key || headers['api-key'] === key

/** A loopback server that speaks Chat Completions, Responses and Anthropic Messages, and streams when asked. */
export async function startModelServer(script: Script, options: { apiKey?: string } = {}): Promise<ModelServer> {
  const requests: SeenRequest[] = []

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url: path = '/', headers } = incoming
    // Vertex AI has its own routes for the same protocols.
    const route = path
      .replace(/\?.*/, '')
      .replace(/:(r|streamR)awPredict$/, '/v1/messages')
      .replace('/endpoints/openapi/', '/v1/')
    const protocol = PROTOCOLS.find(name => route.endsWith(`/v1${DIALECTS[name].path}`))
    if (!protocol) return sendFault(response, refusal(404, 'Not found'))

    const body = JSON.parse(await readText(incoming))
    const { unanswered, ...transcript } = DIALECTS[protocol].read(body)
    const prompt = transcript.messages.map(message => message.text).join('\n')
    const turn = 1 + transcript.messages.filter(message => message.role === 'assistant').length
    const request = { protocol, path, body, headers, ...transcript, prompt, turn }
    requests.push(request)

    if (options.apiKey && !presents(headers, options.apiKey)) {
      return sendFault(response, refusal(401, 'Incorrect API key provided'))
    }
    if (unanswered.length > 0) {
      return sendFault(response, refusal(400, `No result for tool call ${unanswered.join(', ')}`))
    }
    const outcome = await script(request)
    if ('status' in outcome || 'hang' in outcome || 'cutJson' in outcome) return sendFault(response, outcome)
    sendAnswer(response, request, outcome)
  }

  const server = createServer((incoming, response) => {
    // Not a 5xx, which the client would retry: a broken script should fail its test at once.
    serve(incoming, response).catch(error => sendFault(response, refusal(400, `The script threw: ${error}`)))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    async close() {
      const closed = new Promise(resolve => server.close(resolve))
      server.closeAllConnections()
      await closed
    },
  }
}
