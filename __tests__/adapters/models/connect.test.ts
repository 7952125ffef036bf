import { describe, expect, test } from 'vitest'
import { connectModel, type ModelOptions } from '../../../src/adapters/models/connect.ts'
import { resolveEndpoint } from '../../../src/adapters/models/endpoint.ts'
import { UsageError } from '../../../src/domain/errors.ts'

// Nothing here calls `complete`, so nothing is sent.
const connect = (options: Partial<ModelOptions>) =>
  connectModel({ model: 'gpt-6.2-sol', apiKey: 'SECRET', requestTimeoutMs: 1000, ...options })

describe('where requests go', () => {
  test.each([
    ['gpt-9-unreleased', 'https://api.openai.com/v1/responses'],
    ['o4-mini', 'https://api.openai.com/v1/responses'],
    ['ft:gpt-5.5:org::id', 'https://api.openai.com/v1/responses'],
    ['claude-unreleased-9', 'https://api.anthropic.com/v1/messages'],
  ])('%s needs no base-url', (model, url) => {
    expect(resolveEndpoint({ model, baseUrl: '' }).url.href).toBe(url)
  })

  test.each([
    ['https://api.openai.com/v1/chat/completions', '/v1/responses', 'responses'],
    ['https://api.anthropic.com', '/v1/messages', 'anthropic'],
    ['https://api.anthropic.com/v1/', '/v1/messages', 'anthropic'],
    ['https://r.openai.azure.com/', '/openai/v1/responses', 'responses'],
    ['https://r.cognitiveservices.azure.com/openai', '/openai/v1/responses', 'responses'],
    [
      'https://r.openai.azure.com/openai/deployments/d?api-version=1',
      '/openai/deployments/d/chat/completions?api-version=1',
      'chat',
    ],
    ['https://r.services.ai.azure.com/anthropic', '/anthropic/v1/messages', 'anthropic'],
    ['https://generativelanguage.googleapis.com', '/v1beta/openai/chat/completions', 'chat'],
    ['https://openrouter.ai', '/api/v1/chat/completions', 'chat'],
    ['http://localhost:11434', '/v1/chat/completions', 'chat'],
    ['https://gateway.test/chat/completions/', '/chat/completions', 'chat'],
    ['https://gateway.test/team/v2//?route=a#top', '/team/v2/chat/completions?route=a', 'chat'],
    ['https://gateway.test/v1/messages', '/v1/messages', 'anthropic'],
    ['https://api.openai.com.gateway.test/v1', '/v1/chat/completions', 'chat'],
  ])('%s', (baseUrl, path, protocol) => {
    const endpoint = resolveEndpoint({ model: 'any-alias', baseUrl })
    expect([endpoint.url.href, endpoint.protocol]).toEqual([new URL(baseUrl).origin + path, protocol])
  })

  test("Ollama's port marks a server that cuts prompts, on any protocol", () => {
    const cuts = (baseUrl: string) => resolveEndpoint({ model: 'any', baseUrl, protocol: 'responses' }).cutsPrompts
    expect([cuts('http://localhost:11434/v1'), cuts('http://localhost:8000/v1')]).toEqual([true, false])
  })

  test('an explicit protocol wins', () => {
    const { url } = resolveEndpoint({ model: 'claude-x', protocol: 'chat' })
    expect(url.href).toBe('https://api.anthropic.com/v1/chat/completions')
  })
})

describe('bad options', () => {
  test.each<[Partial<ModelOptions>, RegExp]>([
    [{ model: ' ' }, /Set `model`/],
    [{ model: 'llama\n3' }, /Set `base-url`/],
    [{ model: 'gpt-oss-20b' }, /Set `base-url`/],
    [{ model: 'sk-' + 'SECRET' }, /looks like a key/],
    [{ apiKey: 'sk-' + 'ant-SECRET' }, /from Anthropic.*go to OpenAI/],
    [{ apiKey: 'ghs' + '_SECRET' }, /from GitHub/],
    [{ model: 'claude-x', apiKey: 'sk-' + 'proj-SECRET' }, /from OpenAI.*go to Anthropic/],
    [{ apiKey: 'SECRET\n' }, /whitespace/],
    [{ apiKey: 'SECRET…' }, /`api-key`/],
    [{ baseUrl: 'localhost:11434/SECRET' }, /`base-url` is not/],
    [{ baseUrl: 'https://me:SECRET@gateway.test' }, /password/],
    [{ baseUrl: 'http://api.openai.com/v1' }, /unencrypted/],
    [{ baseUrl: 'https://models.github.ai/inference' }, /retired/],
    [{ protocol: 'anthropic' }, /Leave `protocol` out/],
    [{ headers: { 'Bearer SECRET': '' } }, /header name/],
    [{ headers: { 'X-Key': 'SECRET\r\nX: y' } }, /X-Key in `headers`/],
    [{ extraBody: { stream: true } }, /`extra-body` sets stream/],
    [{ extraBody: { max_tokens: 5 } }, /`max-output-tokens`/],
    [{ proxy: { httpsProxy: 'http://me:SECRET@' } }, /HTTPS_PROXY/],
  ])('%j', (options, cure) => {
    expect(() => connect(options)).toThrow(UsageError)
    expect(() => connect(options)).toThrow(cure)
    expect(() => connect(options)).not.toThrow(/SECRET|\n/)
  })

  test('only a hosted vendor needs a key, and a header can supply it', () => {
    expect(() => connect({ apiKey: '' })).toThrow(/needs a key/)
    expect(() => connect({ apiKey: undefined, baseUrl: 'https://openrouter.ai/api/v1' })).toThrow(/needs a key/)
    expect(() => connect({ apiKey: undefined, baseUrl: 'http://localhost:11434' })).not.toThrow()
    expect(() => connect({ apiKey: undefined, headers: { Authorization: 'Bearer t' } })).not.toThrow()
  })

  test("a gateway may take any vendor's key", () => {
    expect(() => connect({ apiKey: 'sk-' + 'ant-x', baseUrl: 'https://gateway.test/v1' })).not.toThrow()
  })
})
