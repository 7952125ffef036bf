import { expect, test } from 'vitest'
import { MEMORY_PATH } from '../../src/domain/example.ts'
import { MAX_FILE_BYTES } from '../../src/domain/limits.ts'
import { jsonLines, rowsIn, SAMPLE, SECRET, setUpLearning, sorter } from './setup.ts'

const remarks = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ code: `+step(${index})`, comment: `Remark ${index}.` }))
const dataset = (...rows: object[]) => ({ datasets: [{ path: 'data/reviews.jsonl', text: jsonLines(...rows) }] })

test("takes a dataset's own categories, and no row twice, even one that the team or the model dropped", async () => {
  const { run, rows, files, header, sent } = await setUpLearning()
  const curev = { old_hunk: '@@ -1 +1 @@\n+a()', comment: 'hm', reformulated_comment: 'Log the cause.' }
  const given = [
    { ...curev, judgments: { Type: ['Logging'] } },
    { code: '+b()', comment: 'Test this. [testing]', file_path: 'b.py', comment_created_at: '2025-10-07T20:24:26Z' },
    { code: '+c()', comment: 'See you tomorrow. [none]', category: 'discussion' },
    { code: '+d()', comment: 'What a lovely change.', category: 'refactoring', subcategory: 'praise' },
    { code: '+e()', comment: 'This may be null.', category: 'bug', verdict: 'dismissed' },
  ]
  await run(dataset(...given))
  expect(rows()).toEqual([
    { lens: 'logging', verdict: 'raised', comment: 'Log the cause.', code: '+a()', source: 'reviews.jsonl:1' },
    expect.objectContaining({ lens: 'testing', path: 'b.py', date: '2025-10-07T20:24:26Z' }),
    expect.objectContaining({ lens: 'bugfix', verdict: 'dismissed' }),
  ])

  files.set(MEMORY_PATH, jsonLines(header(), rows()[1]))
  const csv = { path: 'more.csv', text: 'Code;Comment\r\n+a();Log the cause.\r\n+f();"Close it; always."\r\n' }
  await run({ datasets: [...dataset(...given.toReversed()).datasets, csv] })
  expect(rows().map(({ code }) => code)).toEqual(['+b()', '+f()'])
  expect(sent()).toEqual(['Test this. [testing]', 'See you tomorrow. [none]', 'Close it; always.'])
})

test('stops at the budget or when cancelled, and later sends only what is left', async () => {
  const cancel = new AbortController()
  const { run, rows, sent, requests } = await setUpLearning(request => ({
    ...sorter(request),
    usage: { inputTokens: 1000, outputTokens: 900 },
  }))
  await expect(run({ ...dataset(...remarks(100)), model: undefined })).rejects.toThrow(/100 comments saved.*--model/)

  const first = await run({}, { 'token-budget': 2800 })
  expect(first.problems).toEqual(['The budget of 2,800 tokens ran out. Run this again to sort the other 75 comments.'])
  const second = await run({ signal: cancel.signal, log: () => cancel.abort() }, { concurrency: 1 })
  expect(second.problems).toEqual(['The run was cancelled. Run this again to sort the other 50 comments.'])
  expect((await run({})).problems).toEqual([])

  expect(requests).toHaveLength(4)
  expect([sent().length, new Set(sent()).size]).toEqual([100, 100])
  expect(rows().filter(({ lens }) => lens === 'bugfix')).toHaveLength(100)
})

test('one comment that is refused or answered oddly costs no other, and none is dropped for it', async () => {
  const { run, rows } = await setUpLearning(request =>
    request.prompt.includes('Remark 5.')
      ? { status: 400, body: { error: { code: 'content_filter', message: 'Filtered by the content policy.' } } }
      : sorter(request),
  )
  const { problems } = await run(dataset(...remarks(8), { code: '+x()', comment: 'Odd one. [style]' }))
  expect(rows().flatMap(({ lens, comment }) => (lens === 'bugfix' ? [] : [[lens, comment]]))).toEqual([
    ['unsorted', 'Remark 5.'],
    ['unsorted', 'Odd one. [style]'],
  ])
  expect(problems).toEqual([expect.stringContaining('the other 2 comments')])

  const fromZero = await setUpLearning(() => ({
    text: '{"sorted": [{"id": 0, "lens": "testing"}, {"id": 1, "lens": "none"}]}',
  }))
  await fromZero.run(dataset(...remarks(2)))
  expect(fromZero.rows().map(({ lens }) => lens)).toEqual(['unsorted', 'unsorted'])
})

test('masks what a diff sign, a cut or the middle of a key would hide', async () => {
  const { run, rows } = await setUpLearning()
  const keyLine = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj'
  const codes = [
    '+DB_PASSWORD=hunter2hunter2\n keep = 1',
    `-${keyLine}\n-dn/RsYEONbwQ==\n------END ${'PRIVATE'} KEY-----`,
    `+${'x '.repeat(290)}${SECRET}`,
    '+  password: Xk29fjq8Lm3zPw',
  ]
  await run(dataset(...codes.map(code => ({ code, comment: 'Remove it.', category: 'security' }))))
  expect(rows().map(({ code }) => code)).toEqual([
    '+DB_PASSWORD=[MASKED]\n keep = 1',
    '-[MASKED]\n-[MASKED]\n------END PRIVATE KEY-----',
    `+${'x '.repeat(290)}[MASKED]`,
    '+  password: [MASKED]',
  ])
})

test('reads version 1, changes only the line that it sorts, and writes nothing to a damaged memory', async () => {
  const { run, files, requests } = await setUpLearning()
  files.set(MEMORY_PATH, SAMPLE.replace('Should', `With ${SECRET} should`))
  await run({})
  expect(files.get(MEMORY_PATH)).toBe(SAMPLE.replace('Should', `With ${SECRET} should`).replace('unsorted', 'bugfix'))
  expect(requests[0]?.prompt).toContain('With [MASKED] should')

  const damages = [
    ['"logging"', '"loging"', /line 3: `lens` must be one of/],
    ['"fixed"', '"fixd"', /line 3: `verdict`/],
    ['{"lens":"performance"', '<<<<<<< HEAD\n{"lens":"performance"', /line 4: this is not a JSON object/],
    ['"1-3 7"', '[1]', /line 1: the header is damaged/],
    ['"version":1', '"version":2', /Update Plumbline/],
  ] as const
  for (const [good, bad, message] of damages) {
    files.set(MEMORY_PATH, SAMPLE.replace(good, bad))
    await expect(async () => run(dataset(...remarks(1)))).rejects.toThrow(message)
    expect(files.get(MEMORY_PATH)).toBe(SAMPLE.replace(good, bad))
  }
})

test('goes on in a second file before the first is too big for a review to read', async () => {
  const { run, files } = await setUpLearning()
  const filler = { lens: 'bugfix', code: 'a', comment: 'b', notes: 'x'.repeat(MAX_FILE_BYTES * 0.75 - 350) }
  files.set(MEMORY_PATH, jsonLines(filler))
  await run(dataset(...remarks(5)))
  const [first, second] = [MEMORY_PATH, '.github/plumbline-memory.2.jsonl'].map(name => rowsIn(files.get(name)))
  expect(first?.map(row => row.plumbline ?? row.code)).toEqual(['memory', 'a', '+step(0)', '+step(1)'])
  expect(second?.map(row => row.version ?? row.lens)).toEqual([1, 'bugfix', 'bugfix', 'bugfix'])
})

test("masks a password that a comment quotes, and leaves a source file's variables alone", async () => {
  const { run, rows } = await setUpLearning()
  const code = '+token = self.oauth2_token'
  await run(
    dataset({ path: 'a.py', code, comment: 'Do not commit `password: hunter2hunter2` here.', category: 'security' }),
  )
  expect(rows()).toMatchObject([{ code, comment: 'Do not commit `password: [MASKED]` here.' }])
})
