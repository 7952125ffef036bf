import { expect, it } from 'vitest'
import type { Report } from '../../src/domain/report.ts'
import { statusLine } from '../../src/report/status.ts'
import { file, finding, report } from './samples.ts'

const states = (['new', 'open', 'fixed', 'dismissed'] as const).map(state => finding({ state }))
const skipped = file('lock', 'skipped')

it.each<[string, Partial<Report>]>([
  ['Review complete: no findings in 1 file', {}],
  [
    'Review complete: 2 findings in 1 file, and 1 dismissed finding (1 still counts)',
    { findings: states, files: [file('a'), file('b', 'reused'), skipped] },
  ],
  [
    'Review complete: 3 findings in 2 files',
    {
      findings: ['a', 'a', 'b'].map(path => finding({ path, severity: 'low' })),
      files: [file('a'), file('b'), file('c')],
    },
  ],
  ['Review complete: 1 dismissed finding', { findings: [finding({ state: 'dismissed', dismissedBy: 'maintainer' })] }],
  [
    'Review complete: 1 finding in 1 file (1 not checked again)',
    { findings: [finding({ state: 'open', unchecked: true })] },
  ],
  [
    'Review complete: no findings in 1 file, 1 file skipped, 1 finding dropped',
    { files: [file('a'), skipped], dropped: [{ ...finding(), reason: 'It is imported.' }] },
  ],
  ['Review complete: nothing was reviewed, 1 file skipped', { files: [skipped] }],
  ['Review complete: no files to review', { files: [] }],
  ['Shard 2 of 3 complete: no findings in 1 file', { shard: { index: 2, count: 3, plan: '' } }],
  [
    'Review incomplete: 2 of 3 files were not reviewed. Out of tokens.',
    {
      status: 'partial',
      reason: 'Out of\ntokens.',
      files: [file('a'), file('b', 'failed'), file('c', 'failed'), skipped],
    },
  ],
  ['Review incomplete. Shard 2 is missing.', { status: 'partial', reason: 'Shard 2 is missing.' }],
  ['Review failed: 1 of 1 file was not reviewed', { status: 'failed', files: [file('a', 'failed')] }],
  ['Review skipped. It is a draft.', { status: 'skipped', reason: 'It is a draft.', files: [] }],
])('says "%s"', (expected, overrides) => {
  expect(statusLine(report(overrides))).toBe(expected)
})
