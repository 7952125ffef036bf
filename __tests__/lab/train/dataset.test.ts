import fs from 'node:fs'
import { expect, test } from 'vitest'
import { readTextFile } from '../../../src/adapters/files.ts'
import { column, parseDataset } from '../../../src/memory/dataset.ts'
import { temporaryFolder } from '../../support/temporary.ts'
import { jsonLines } from './samples.ts'

const read = (path: string, text: string) =>
  parseDataset({ path, text }).map(({ code, comment, lens, verdict }) => ({ code, comment, lens, verdict }))

const CODE = '-f(a, "b");\n+f(a);'
const QUOTED = `"${CODE.replaceAll('"', '""')}"`
const CSV = `code,comment,category\n${QUOTED},Keep b.,bugfix\n`
const one = (row: object) => jsonLines([{ code: CODE, comment: 'Keep b.', ...row }])

test.each([
  ['our columns', 'a.jsonl', one({ category: 'bugfix' })],
  ['a hunk header', 'a.jsonl', one({ code: `@@ -1 +1 @@ class A {\n${CODE}`, category: 'functional' })],
  ['place marks', 'a.jsonl', one({ code: `<START> ${CODE}<END>`, category: ' Bug Fix ' })],
  ['a memory file', 'a.jsonl', `{"plumbline":"memory","version":1}\n${one({ lens: 'bugfix', verdict: 'raised' })}`],
  [
    "CuREV's columns",
    'a.jsonl',
    jsonLines([
      { old_hunk: CODE, comment: 'b??', reformulated_comment: 'Keep b.', judgments: { Type: ['Other', 'Bugfix'] } },
    ]),
  ],
  [
    'CuREV from pandas',
    'a.csv',
    `,code_diff,comment,judgments\n0,${QUOTED},Keep b.,"{'Type': ['Bugfix'], 'Nature': ['Testing']}"`,
  ],
  ['CSV', 'a.csv', CSV],
  ['CSV with spaces after its commas', 'a.csv', `category, code, comment\nbugfix, ${QUOTED}, Keep b.\n`],
  ['CSV with a second comment', 'a.csv', `code,comment,category,comment2\n${QUOTED},Keep b.,bugfix,Done.\n`],
  ['CSV from Windows', 'A.CSV', `\uFEFF${CSV.replaceAll('\n', '\r\n')}`],
  ['CSV from a spreadsheet', 'a.csv', `Our reviews;;\n\nCode; Comment ;CATEGORY\n;;\n${QUOTED};Keep b.;Bugfix\n;;\n`],
])('reads %s', (_, path, text) => {
  expect(read(path, text)).toEqual([{ code: CODE, comment: 'Keep b.', lens: 'bugfix', verdict: 'raised' }])
})

test.each([
  'comment, code, date, file_path\nKeep b.,  f(a), 2025-03-14, a.js\n',
  'comment,code, Date ,File Path\nKeep b., f(a),2025-03-14,a.js\n',
  jsonLines([{ comment: 'Keep b.', code: ' f(a)', DATE: '2025-03-14', filePath: 'a.js' }]),
])("finds the optional columns however they are spelt, and keeps a diff's margin (%#)", text => {
  const rows = parseDataset({ path: 'reviews', text })
  expect(rows.map(row => [row.code, column(row, 'date'), column(row, 'file_path')])).toEqual([
    [' f(a)', '2025-03-14', 'a.js'],
  ])
})

test.each(['latin1', 'utf16le'] as const)('a file in %s is refused, not misread', encoding => {
  const file = `${temporaryFolder()}/a.csv`
  fs.writeFileSync(file, CSV.replace('Keep', 'Gardé'), encoding)
  expect(() => readTextFile(file)).toThrow('a.csv is not UTF-8 text. Save it again as UTF-8')
})

test('knows the rows that needed no comment, and keeps those without a known category', () => {
  const rows = [
    { lens: 'logging', verdict: 'Dismissed' },
    { category: 'false positive' },
    { category: 'discussion', subcategory: 'praise' },
    { comment: 'No comment.' },
    { category: 'discussion' },
    { category: 'constructor' },
  ]
  expect(read('a.jsonl', rows.map(one).join('')).map(({ lens, verdict }) => [lens, verdict])).toEqual([
    ['logging', 'dismissed'],
    [undefined, 'dismissed'],
    [undefined, 'dismissed'],
    [undefined, 'dismissed'],
    [undefined, 'raised'],
    [undefined, 'raised'],
  ])
})

test('keeps the code of a hunk that has lost its newlines', () => {
  expect(read('a.jsonl', one({ code: '@@ -1,2 +1,2 @@ import os -x = 1 +x = 2' }))[0]?.code).toBe(
    'import os -x = 1 +x = 2',
  )
})

test.each([
  ['a.jsonl', `${one({})}\n{"code": "cut`, 'a.jsonl, line 3: this is not a JSON object'],
  ['a.jsonl', one({}) + one({ code: ' ' }), 'line 2: the row has no `code`'],
  ['a.jsonl', one({ comment: null }), 'line 1: the row has no `comment`'],
  ['a.jsonl', one({ comment: ['x'] }), 'line 1: `comment` is not text'],
  ['a.jsonl', one({ verdict: 'maybe' }), 'line 1: `verdict` must be one of'],
  ['a.jsonl', '{"plumbline":"memory","version":2}', 'Update Plumbline'],
  ['a.csv', `${CSV}\n"x\ny",,bugfix\n`.replaceAll('\n', '\r\n'), 'a.csv, line 5: the row has no `comment`'],
  ['a.csv', `${CSV}f(a, b),Keep b.,bugfix\n`, 'line 4: it has more cells than the header'],
  ['a.csv', `${CSV}"open,Keep b.,bugfix\nx,y,z\n`, 'line 4: its quotes do not pair up'],
  ['a.csv', 'x,y\n1,2\n', 'no header names the columns'],
  ['a.csv', Buffer.from(CSV, 'utf16le').toString(), 'is not UTF-8 text'],
])('names what is wrong with %s (%#)', (path, text, message) => {
  expect(() => read(path, text)).toThrow(message)
})
