import { extname } from 'node:path'
import { lintSource } from '@secretlint/core'
import { secretLintProfiler } from '@secretlint/profiler'
import { rules as preset } from '@secretlint/secretlint-rule-preset-recommend'
import type { Confidence, Secret } from '../../domain/secrets.ts'
import { isPlaceholder, isPredictable, isRandom } from './randomness.ts'

const RULE_PREFIX = '@secretlint/secretlint-rule-'
/**
 * The comment filter would let the scanned text turn the scan off. The other two rules report a whole URL as the
 * secret, whereas `secretsByContext` reports only its password.
 */
const UNUSED_RULES = /filter-comments|basicauth|connection-string/
/** Text is scanned in pieces, as secretlint's time is quadratic in its matches. The overlap fits its longest match. */
const CHUNK = { length: 50_000, overlap: 13_000 }
const TOKEN_CHARACTER = /[\w+/=-]/
/** Keys that are meant to be published, or that give access only to a sandbox. */
const HARMLESS_PREFIX = /^(AIza|[rs]k_test_)/

/** Formats that secretlint misses. If a pattern has a capture group, that group is the secret. */
const FORMATS: [kind: string, confidence: Confidence, pattern: RegExp][] = [
  ['AWS access key', 'certain', /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/dg],
  ['Google API key', 'certain', /\bAIza[\w-]{35}(?![\w-])/dg],
  ['GitHub token', 'certain', /\b(?:gh[pousr]_[\w.-]{36,}|github_pat_\w{50,})/dg],
  ['Stripe key', 'certain', /\b[rs]k_live_\w{20,}/dg],
  ['API key', 'likely', /(?<![\w-])sk-[\w-]{30,}/dg],
  [
    'private key',
    'certain',
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----((?:[\s"',+]|\\[nr]){0,40}[A-Za-z0-9+/]{40}[\w\s+/=\\"',]*)/dg,
  ],
  ['JSON Web Token', 'possible', /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/dg],
]

// Otherwise the library keeps a timing entry for every rule and file.
secretLintProfiler.setEnabled(false)

const rules = preset.filter(rule => !UNUSED_RULES.test(rule.meta.id)).map(rule => ({ id: rule.meta.id, rule }))

async function scanWithSecretlint(path: string, text: string): Promise<Secret[]> {
  const secrets: Secret[] = []
  let end = 0
  for (let offset = 0; offset < text.length; offset += CHUNK.length) {
    const { messages } = await lintSource({
      source: {
        content: text.slice(offset, offset + CHUNK.length + CHUNK.overlap),
        filePath: path,
        ext: extname(path),
        contentType: 'text',
      },
      options: { config: { rules }, noPhysicFilePath: true },
    })
    const own = messages.filter(({ range }) => range[0] < CHUNK.length).sort((a, b) => a.range[1] - b.range[1])
    for (const { range, ruleId } of own) {
      // Some rules end their range before the value does.
      end = Math.max(end, offset + range[1])
      while (TOKEN_CHARACTER.test(text.charAt(end))) end++
      const kind = `credential (${ruleId.replace(RULE_PREFIX, '')})`
      secrets.push({ start: offset + range[0], end, kind, confidence: 'certain' })
    }
  }
  return secrets
}

const scanWithPatterns = (text: string): Secret[] =>
  FORMATS.flatMap(([kind, confidence, pattern]) =>
    [...text.matchAll(pattern)].map(({ indices }) => {
      const [start = 0, end = 0] = indices?.[1] ?? indices?.[0] ?? []
      return { start, end, kind, confidence }
    }),
  )

/** Keeps a match only if its value may be real, since examples and placeholders also fit a vendor's format. */
function keepIfPlausible(secret: Secret, value: string): Secret[] {
  // Keys of one kind share a prefix, so the end of the value is the part to test.
  const tail = value.replace(/-----[A-Z ]+-----|\s/g, '').slice(-128)
  if (isPlaceholder(tail)) return []
  if (isRandom(tail) || isRandom(tail.slice(-16)))
    return [HARMLESS_PREFIX.test(value) ? { ...secret, confidence: 'likely' } : secret]
  // Separate words are a name that happens to fit the format, but one long run may still be a real key.
  const run = /[A-Za-z\d]{16,}/.exec(tail)?.[0]
  return run ? [{ ...secret, confidence: isPredictable(run) ? undefined : 'weak' }] : []
}

/** Finds secrets that are recognisable by a vendor's format, wherever they are. */
export async function secretsByFormat(path: string, text: string): Promise<Secret[]> {
  const found = [...scanWithPatterns(text), ...(await scanWithSecretlint(path, text))]
  return found.flatMap(secret => keepIfPlausible(secret, text.slice(secret.start, secret.end)))
}
