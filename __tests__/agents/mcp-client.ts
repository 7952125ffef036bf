import { createInterface } from 'node:readline'
import type { Readable, Writable } from 'node:stream'

/** A small MCP client. Every line that the server writes must be a message of the protocol. */
export async function connect(toServer: Writable, fromServer: Readable) {
  const waiting = new Map<number, (message: any) => void>()
  const notifications: any[] = []
  createInterface(fromServer).on('line', line => {
    const message = JSON.parse(line)
    if (message.id === undefined) notifications.push(message)
    else waiting.get(message.id)!(message.result ?? message)
  })
  const send = (message: object) => toServer.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  const request = (method: string, params: object = {}) =>
    new Promise<any>(resolve => {
      const id = waiting.size + 1
      waiting.set(id, resolve)
      send({ id, method, params })
    })
  const clientInfo = { name: 'test', version: '1' }
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo })
  send({ method: 'notifications/initialized' })
  return {
    request,
    notifications,
    cancelLast: () => send({ method: 'notifications/cancelled', params: { requestId: waiting.size } }),
    call: async (name: string, input: object = {}) => {
      const result = await request('tools/call', { name, arguments: input, _meta: { progressToken: name } })
      return { text: result.content[0].text as string, isError: !!result.isError }
    },
  }
}
