import fc from 'fast-check'
import { githubMarkup } from '../../src/adapters/github/markup.ts'
import type { Finding } from '../../src/domain/finding.ts'
import type { FileResult, Report } from '../../src/domain/report.ts'

export const BASE = 'b'.repeat(40)
export const HEAD = `1a2b3c4${'d'.repeat(33)}`
export const REPOSITORY_URL = 'https://github.test/acme/shop'
export const markup = githubMarkup(REPOSITORY_URL)

export const finding = (overrides: Partial<Finding> = {}): Finding => ({
  path: 'src/cart.ts',
  startLine: 9,
  endLine: 10,
  side: 'RIGHT',
  lens: 'bugfix',
  severity: 'high',
  title: 'The last item is never charged',
  message: 'The loop stops one short of `items.length`, so every total is too low.',
  state: 'new',
  fingerprint: 'f1',
  code: '  for (let i = 0; i < items.length - 1; i++)\n    total += items[i].price',
  inDiff: true,
  ...overrides,
})

export const file = (path: string, outcome: FileResult['outcome'] = 'reviewed', reason?: string): FileResult => ({
  path,
  outcome,
  reason,
  key: path,
})

export const report = (overrides: Partial<Report> = {}): Report => ({
  version: 1,
  status: 'complete',
  base: BASE,
  head: HEAD,
  model: 'test-model',
  summary: '',
  files: [file('src/cart.ts')],
  findings: [],
  dropped: [],
  notes: [],
  usage: { requests: 3, inputTokens: 12_400, cachedTokens: 8000, outputTokens: 950 },
  ...overrides,
})

const FRAGMENTS = [
  ['@', 'octocat', '@org/team', '#', '12', '#12', 'GH-', 'GH-7', 'a/b#1', 'a@b.test', '$', '$x$', '$$'],
  ['http', '://', 'https://evil.test/x', 'www', '.', 'www.evil.test', 'mailto:', '<https://evil.test>'],
  ['[', ']', '(', ')', '![', '](', ']:', '[a](//evil.test)', '[a]: b', '[^1]', '[^1]: x', '[ ] ', '[!NOTE]'],
  ['<', '>', '<img src=x>', '</details>', '<pre>', '<!--', '-->', '<!-- plumbline', ' plumbline', '<\\!--', '<?'],
  ['&', ';', '&#64;', '&commat;', '&lt;', '&#x202e;', '\\', '!', ':', '{0}', '::', '::error::', '##[', '##'],
  ['`', '`', '``', '```', '\n```', '~~~', '\n~~~', '~', 'suggestion', '\n```suggestion\n', 'mermaid', '`'.repeat(300)],
  ['*', '*', '**', '***', '_', '__', '-', '- ', '\n- ', '\n1. ', '+ ', '\n> ', '\n# ', '\n===', '\n---', '|', '\n:-'],
  ['\n-|-', '\n|-|\n', ' ', ' ', '  ', '    ', '\t', '\n', '\n', '\n\n', '\r', 'a', 'word', '😀', '\u00a0'],
  ['\0', '\x1b[31m', '\x1b', '\x85', '\u202e', '\u2066', '\u200b', '\u200d', '\u2028', '\ufeff', '\ud800'],
].flat()

/** Pieces of every construct that GitHub or the runner acts on, in any order. */
export const hostileText = fc.oneof(
  { weight: 9, arbitrary: fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 30, size: 'max' }) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
)

/** The same text in every field that a model or a pull request can fill. */
export function reportOf(text: string): Report {
  const path = `src/${text}`
  const hostile = (overrides: Partial<Finding>) =>
    finding({ path, title: text, message: text, rule: text, code: text, ...overrides })
  return report({
    status: 'partial',
    reason: text,
    summary: text,
    model: text,
    notes: [text],
    files: [file(path, 'failed', text), file(path, 'skipped', text)],
    findings: [
      hostile({ suggestion: text }),
      hostile({ fingerprint: 'linked' }),
      hostile({ severity: 'low', sketch: text }),
      hostile({ fingerprint: 'linked', state: 'fixed' }),
      hostile({ state: 'dismissed', dismissedBy: 'model' }),
      hostile({
        state: 'dismissed',
        dismissedBy: 'maintainer',
        dismissal: { login: text, how: 'reply', reason: text },
      }),
    ],
    dropped: [{ ...hostile({}), reason: text }],
  })
}
