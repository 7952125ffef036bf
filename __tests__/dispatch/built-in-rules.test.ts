import { readdirSync, readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { parse } from 'yaml'
import { estimateTokens } from '../../src/domain/tokens.ts'

const FOLDER = new URL('../../rules/', import.meta.url)

it.each(readdirSync(FOLDER))('%s names its files and is short enough to send with every request', name => {
  const [, frontMatter, body] = readFileSync(new URL(name, FOLDER), 'utf8').split(/^---\n/m)
  expect(parse(frontMatter).paths).toContainEqual(expect.any(String))
  expect(estimateTokens(body)).toBeLessThanOrEqual(250)
})
