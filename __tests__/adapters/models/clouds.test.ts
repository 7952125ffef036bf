import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { signedHeaders } from '../../../src/adapters/models/aws.ts'
import { connectModel, type ModelOptions } from '../../../src/adapters/models/connect.ts'
import { resolveEndpoint } from '../../../src/adapters/models/endpoint.ts'
import { keyHeaders } from '../../../src/adapters/models/transport.ts'
import { AWS_LOGIN, awsAuthorization } from '../../support/aws.ts'
import { ASK, failureOf, KEY, served, serverFor } from '../../support/model-server-fixture.ts'

const RUNTIME = 'https://bedrock-runtime.us-east-1.amazonaws.com'
const MANTLE = 'https://bedrock-mantle.us-west-2.api.aws'
const LOCATION = '/projects/shop/locations/global'
const VERTEX = `https://aiplatform.googleapis.com/v1${LOCATION}`
const CLAUDE = 'global.anthropic.claude-sonnet-5-6'
const WITH_ROLE = { apiKey: undefined, aws: AWS_LOGIN }

const ok = () => ({ text: 'ok' })

test.each([
  [CLAUDE, RUNTIME, '/anthropic/v1/messages', 'x-api-key'],
  [CLAUDE, `${MANTLE}/anthropic`, '/v1/messages', 'x-api-key'],
  ['openai.gpt-6.2-sol', MANTLE, '/openai/v1/responses', 'authorization'],
  ['openai.gpt-oss-120b-1:0', RUNTIME, '/openai/v1/chat/completions', 'authorization'],
  ['qwen.qwen3', `${MANTLE}/v1`, '/chat/completions', 'authorization'],
  ['claude-x@2026', VERTEX, '/publishers/anthropic/models/claude-x@2026:rawPredict', 'authorization'],
  ['claude-/../?#', VERTEX, '/publishers/anthropic/models/claude-%2F..%2F%3F%23:rawPredict', 'authorization'],
  ['google/gemini-3', VERTEX, '/endpoints/openapi/chat/completions', 'authorization'],
  ['google/gemini-3', `${VERTEX}/endpoints/openapi`, '/chat/completions', 'authorization'],
])('%s at %s has its route, and its key in one header', (model, baseUrl, route, header) => {
  const endpoint = resolveEndpoint({ model, baseUrl })
  expect([endpoint.url.href, Object.keys(keyHeaders(endpoint, KEY))]).toEqual([baseUrl + route, [header]])
})

test.each<[Partial<ModelOptions>, RegExp]>([
  [{ aws: AWS_LOGIN }, /`auth: aws` needs `base-url`/],
  [{ aws: AWS_LOGIN, baseUrl: 'https://api.openai.com' }, /would send AWS credentials to OpenAI/],
  [{ aws: AWS_LOGIN, baseUrl: RUNTIME.replace('https', 'http') }, /unencrypted/],
  [{ aws: AWS_LOGIN, baseUrl: RUNTIME, apiKey: KEY }, /Remove one/],
  [{ aws: { ...AWS_LOGIN, secretAccessKey: '' }, baseUrl: RUNTIME }, /configure-aws-credentials/],
  [{ aws: { ...AWS_LOGIN, sessionToken: 'a\nb' }, baseUrl: RUNTIME }, /whitespace/],
  [{ aws: { ...AWS_LOGIN, region: '' }, baseUrl: 'http://127.0.0.1:1' }, /Set AWS_REGION/],
  [{ baseUrl: RUNTIME }, /needs a key.*`auth: aws`/],
  [{ baseUrl: VERTEX }, /needs a key/],
  [{ baseUrl: 'https://aiplatform.eu.rep.googleapis.com/v1', apiKey: KEY }, /projects\/PROJECT\/locations/],
  [{ apiKey: 'ya29.token' }, /from Google, but the request would go to Anthropic/],
  [{ apiKey: 'bedrock-api-key-x' }, /from Amazon Bedrock, but the request would go to Anthropic/],
])('a wrong set-up is refused before any request: %#', (options, message) => {
  expect(() => connectModel({ model: 'claude-x', requestTimeoutMs: 1, ...options })).toThrow(message)
})

describe('with an AWS role', () => {
  test("any request is signed as AWS's own signer signs it, for the service and region of its host", async () => {
    const hosts = fc.constantFrom(
      [RUNTIME, 'bedrock', 'us-east-1'],
      [MANTLE, 'bedrock-mantle', 'us-west-2'],
      ['https://bedrock-runtime-fips.us-gov-west-1.amazonaws.com', 'bedrock', 'us-gov-west-1'],
      ['https://vpce-0a1-b2.bedrock-runtime.ap-south-1.vpce.amazonaws.com', 'bedrock', 'ap-south-1'],
      ['https://gateway.example:8443/a b/c:d', 'bedrock', AWS_LOGIN.region],
    )
    const requests = fc.record({
      host: hosts,
      query: fc.dictionary(fc.constantFrom('a', 'b', 'Z'), fc.string()),
      team: fc.string(),
      body: fc.string({ unit: 'grapheme' }),
      sessionToken: fc.constantFrom('', AWS_LOGIN.sessionToken),
    })
    const property = fc.asyncProperty(requests, async ({ host: [base, service, region], ...request }) => {
      const { body, sessionToken } = request
      const url = new URL(`${base}/anthropic/v1/messages?${new URLSearchParams(request.query).toString()}`)
      const headers = await signedHeaders({ ...AWS_LOGIN, sessionToken }, url, { 'x-team': request.team }, body)
      const login = { ...AWS_LOGIN, sessionToken, region }
      expect(headers.authorization).toBe(await awsAuthorization({ url, headers, body }, login, service))
    })
    await fc.assert(property, { seed: 1, numRuns: 100 })
  })

  test.each(['anthropic', 'chat', 'responses'] as const)(
    'what arrives over %s has a valid signature',
    async protocol => {
      const { model, url, requests } = await served(ok, { ...WITH_ROLE, protocol })
      await model.complete({ ...ASK, system: 'Sei kürzer. 🙂' })
      const { path, headers, body } = requests[0]!
      const arrived = { url: new URL(path, url), headers, body: JSON.stringify(body) }
      expect(headers.authorization).toBe(await awsAuthorization(arrived, AWS_LOGIN, 'bedrock'))
      expect([headers['x-amz-security-token'], headers['x-api-key']]).toEqual([AWS_LOGIN.sessionToken, undefined])
    },
  )

  test('no redirect is followed', async () => {
    const other = await serverFor(ok)
    const { model } = await served(() => ({ status: 307, headers: { location: `${other.url}/messages` } }), WITH_ROLE)
    expect([(await failureOf(model.complete(ASK))).kind, other.requests]).toEqual(['setup', []])
  })

  test.each([
    [403, 'The security token included in the request is expired', /have expired/],
    [403, `The request signature we calculated does not match: ${AWS_LOGIN.sessionToken}`, /\*\*\*.*are wrong/],
    [403, 'User is not authorized to perform: bedrock:InvokeModel', /role may invoke/],
    [400, 'The provided model identifier is invalid.', /Set `model`/],
  ])('a refusal names its cure: %s %s', async (status, Message, cure) => {
    const { model } = await served(() => ({ status, body: { Message } }), WITH_ROLE)
    expect(await failureOf(model.complete(ASK))).toMatchObject({ kind: 'setup', message: expect.stringMatching(cure) })
  })
})

describe('on Vertex AI', () => {
  const at = (url: string, model: string, apiKey = KEY) =>
    connectModel({ model, apiKey, baseUrl: url + LOCATION, requestTimeoutMs: 60_000 })

  test("Claude's name is in the path and the version in the body, with or without streaming", async () => {
    const refusal = { status: 400, body: 'stream is not allowed' }
    const { url, requests } = await serverFor(({ body }) => (body.stream ? refusal : ok()), { apiKey: KEY })
    expect((await at(url, 'claude-x').complete(ASK)).message.text).toBe('ok')
    expect(requests.map(({ path }) => path)).toEqual(
      ['streamRawPredict', 'rawPredict'].map(verb => `/v1${LOCATION}/publishers/anthropic/models/claude-x:${verb}`),
    )
    for (const { body, headers } of requests) {
      expect([body.model, body.anthropic_version]).toEqual([undefined, '2026-10-21'])
      expect([headers['anthropic-version'], headers['x-api-key']]).toEqual([undefined, undefined])
    }
  })

  test('other models use chat completions, and an old token gets its cure', async () => {
    const { url, requests } = await serverFor(ok, { apiKey: KEY })
    await at(url, 'google/gemini-3').complete(ASK)
    expect(requests[0]).toMatchObject({ protocol: 'chat', body: { model: 'google/gemini-3' } })
    expect((await failureOf(at(url, 'claude-x', 'expired').complete(ASK))).message).toContain('fresh access token')
  })
})
