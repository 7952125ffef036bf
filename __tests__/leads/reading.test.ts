import fc from 'fast-check'
import { expect, test } from 'vitest'
import { PathResolver } from '../../src/context/leads/paths.ts'
import { parseSarif } from '../../src/context/leads/sarif.ts'
import { result, sarif } from './sarif-files.ts'

const PATHS = ['index.js', 'web/index.js', 'web/a b.js', 'web/50%25.js', 'api/main.go', 'api/db.go', 'cli/main.go']

function resolved(uris: string[], file = '/tmp/lint.sarif', paths = PATHS) {
  const { results } = parseSarif(sarif(uris.map(uri => result(uri, 1))))[0]!
  return [...new PathResolver(paths, '/home/me/shop').resolve({ file, results }).values()].map(files => files.join())
}

test.each([
  [
    ['index.js', './web/index.js', 'web\\a b.js'],
    ['index.js', 'web/index.js', 'web/a b.js'],
  ],
  [
    ['file:///home/me/shop/web/a%20b.js', '/home/me/shop/index.js'],
    ['web/a b.js', 'index.js'],
  ],
  [
    ['web/50%25.js', 'web/50%2525.js'],
    ['web/50%25.js', 'web/50%25.js'],
  ],
  [
    ['file:///c%3A/a/shop/web/index.js', 'C:\\a\\shop\\index.js'],
    ['web/index.js', 'index.js'],
  ],
  [
    ['/ci/index.js', '/ci/api/db.go', '/ci/node_modules/x/index.js'],
    ['index.js', 'api/db.go', ''],
  ],
  [
    ['main.go', 'db.go'],
    ['api/main.go', 'api/db.go'],
  ],
  [
    ['/app/main.go', '/app/db.go'],
    ['api/main.go', 'api/db.go'],
  ],
  [
    ['index.js', 'a b.js'],
    ['web/index.js', 'web/a b.js'],
  ],
  [['../api/db.go'], ['api/db.go']],
  [['checkout/api/db.go'], ['api/db.go']],
  [
    ['other/db.go', 'gone.js'],
    ['', ''],
  ],
  [['main.go'], ['api/main.go,cli/main.go']],
])('finds the files of %j', (uris, files) => expect(resolved(uris)).toEqual(files))

test.each([
  [
    'this checkout, beside more built files',
    ['/home/me/shop/dist/a.js', '/home/me/shop/dist/b.js', '/home/me/shop/src/c.js'],
    ['', '', 'src/c.js'],
  ],
  [
    'another checkout, beside more built files',
    ['/ci/dist/a.js', '/ci/dist/b.js', '/ci/src/c.js'],
    ['src/a.js', 'src/b.js', 'src/c.js'],
  ],
  ['a checkout with the name of one of its folders', ['/src/a.js', '/src/src/b.js'], ['a.js', 'src/b.js']],
  ['a run with both kinds of path', ['src/a.js', 'src/b.js', '/ci/src/c.js'], ['src/a.js', 'src/b.js', 'src/c.js']],
  ['another checkout, alone', ['/ci/src/a.js'], ['src/a.js']],
])('loses no file in %s', (_, uris, files) => {
  const inRoot = uris[0]!.includes('dist') ? [] : ['a.js']
  expect(resolved(uris, undefined, [...inRoot, 'src/a.js', 'src/b.js', 'src/c.js'])).toEqual(files)
})

test.each(['cli/out/lint.sarif', '/tmp/lint/cli/lint.sarif'])('the folder of %s tells sub-projects apart', file =>
  expect(resolved(['main.go', '/app/main.go'], file)).toEqual(['cli/main.go', 'cli/main.go']),
)

test('finds every file of a run in any other checkout', () => {
  const name = fc.stringMatching(/^[a-c é#]{1,2}$/)
  const path = fc.array(name, { minLength: 1, maxLength: 3 }).map(names => `${names.join('/')}.js`)
  const property = fc.property(fc.uniqueArray(path, { minLength: 1 }), paths => {
    const uris = paths.map(path => `file:///runner/work/${path.split('/').map(encodeURIComponent).join('/')}`)
    expect(resolved(uris, undefined, paths)).toEqual(paths)
  })
  fc.assert(property, { seed: 1 })
})

test('follows bases, artifact and rule indexes, and message templates', () => {
  const rules = [{ id: 'R0' }, { id: 'R1', messageStrings: { a: { text: '{{{0}}} hides {1}' } } }]
  const run = {
    tool: {
      driver: { name: 'tool', rules: [{ id: 'D0', shortDescription: { text: 'Short' } }] },
      extensions: [{ name: 'pack', rules }],
    },
    originalUriBaseIds: {
      ROOT: { uri: 'file:///ci/' },
      WEB: { uri: 'web/', uriBaseId: 'ROOT' },
      LOOP: { uriBaseId: 'LOOP' },
    },
    artifacts: [{ location: { uri: 'b.js', uriBaseId: 'LOOP' } }],
  }
  const template = { id: 'a', arguments: ['x', 'y'] }
  const results = [
    result(
      'a.js',
      3,
      { ruleId: undefined, rule: { index: 1, toolComponent: { index: 0 } }, message: template },
      { uriBaseId: 'WEB' },
    ),
    result('', 0, { ruleId: null, ruleIndex: 0, message: {} }, { uri: undefined, index: 0 }),
  ]
  expect(parseSarif(sarif(results, run))[0]?.results).toMatchObject([
    { path: 'file:///ci/web/a.js', rule: 'R1', message: '{x} hides y', startLine: 3 },
    { path: 'b.js', rule: 'D0', message: 'Short', startLine: 1 },
  ])
})

test('leaves out what the tool has set aside, and its own results', () => {
  const marks = [
    { suppressions: [] },
    { suppressions: [{ kind: 'external', status: 'rejected' }] },
    { suppressions: [{ kind: 'inSource' }] },
    { kind: 'pass' },
    { baselineState: 'absent' },
    { locations: [] },
  ]
  const [run] = parseSarif(sarif(marks.map((mark, index) => result('a.js', index + 1, mark))))
  expect(run?.results.map(({ startLine }) => startLine)).toEqual([1, 2])
  expect(parseSarif(sarif([result('a.js', 1)], { tool: { driver: { name: 'Plumbline' } } }))).toEqual([])
})
