import { expect, test } from 'vitest'
import { numbered } from '../support/change.ts'
import { withLookups } from '../support/lookups.ts'
import { TestRepo } from '../support/repo.ts'
import { temporaryFolder } from '../support/temporary.ts'
import { SECRETS } from './secrets.ts'

const whole = (path: string) => ({ path, start_line: 1, end_line: 99 })

test('the past shows no deleted secret, no secret of a commit message and no later fix', async () => {
  const repo = new TestRepo(temporaryFolder())
  // The middle of a key, alone in a hunk, looks like any other text.
  const key = (word: string) =>
    `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${numbered(12, n => `${n === 6 ? word : 'MIIEowIB'}${'AAKCAQEAq7Zr2Wm9Xv4Tb8Ny3Lc6'.repeat(2)}`)}-----END RSA PRIVATE KEY-----\n`
  repo.commit({ 'client.py': `TOKEN = "${SECRETS.committed}"\nretries = 1\n`, 'key.txt': key('UNSEENaa') })
  repo.commit(
    {
      'client.py': 'TOKEN = read()\nretries = 1\n',
      'key.txt': key('UNSEENbb'),
      '.env': 'A=UNSEEN\n',
      'gone.py': `KEY = "${SECRETS.added}"\n`,
    },
    `Stop using ${SECRETS.inDescription}\n\nA is now UNSEEN.`,
  )
  const to = repo.commit({ 'client.py': 'TOKEN = read()\nretries = 0\n', 'gone.py': null })
  repo.commit({ 'client.py': 'TOKEN = read()\nretries = UNSEEN\n' }, 'UNSEEN fix')

  await withLookups({ repo: repo.dir, to }, async lookUp => {
    const answers = await Promise.all([
      lookUp('line_history', whole('client.py')),
      lookUp('line_history', { path: 'key.txt', start_line: 7 }),
      lookUp('file_read_before', whole('gone.py')),
      lookUp('line_history', whole('gone.py')),
      lookUp('find_uses', { names: ['retries'] }),
      lookUp('file_read_before', whole('main:client.py')),
      lookUp('line_history', { ...whole('client.py'), revision: 'main' }),
    ])
    expect(answers[0]).toMatch(/> Stop using \[MASKED:\d+\]\n-TOKEN = "\[MASKED:\d+\]"\n\+TOKEN = read\(\)/)
    expect(answers[1]).toMatch(/^-\[MASKED:\d+\]\n\+\[MASKED:\d+\]$/m)
    expect(answers[2]).toMatch(/^1 KEY = "\[MASKED:\d+\]"$/)
    expect(['UNSEEN', ...Object.values(SECRETS)].filter(text => answers.join().includes(text))).toEqual([])
  })
})

test('a file that was once withheld, or that the change moves out of sight, has no readable past', async () => {
  const repo = new TestRepo(temporaryFolder())
  const text = (name: string, word = SECRETS.plain) => `word = ${word}\n${numbered(20, n => `${name} ${n}`)}`
  repo.commit({ '.env': text('a'), 'private/b.txt': text('b'), 'private/c.txt': text('c'), 'd.txt': text('d') })
  repo.git('checkout', '-q', '-b', 'side')
  repo.commit({ '.env': null, 'a.txt': text('a') })
  repo.git('checkout', '-q', 'main')
  repo.commit({ 'private/b.txt': null, 'between.txt': text('b') })
  repo.git('merge', '-q', '--no-edit', 'side')
  repo.commit({ 'between.txt': null, 'b.txt': text('b') })
  // More commits than one answer shows, so that the renames lie beyond it.
  for (const word of [1, 2, 3, 4, 5].map(n => SECRETS.plain + n).concat('none'))
    repo.commit({ 'a.txt': text('a', word), 'b.txt': text('b', word) })
  const to = repo.commit({
    'private/c.txt': null,
    'c.txt': text('c', 'none'),
    'd.txt': null,
    'private/d.txt': text('d'),
  })

  await withLookups(
    { repo: repo.dir, to },
    async lookUp => {
      for (const path of ['a.txt', 'b.txt'])
        expect(await lookUp('line_history', whole(path))).toContain('history is closed')
      for (const path of ['.env', 'c.txt', 'private/c.txt', 'd.txt', 'private/d.txt'])
        for (const tool of ['line_history', 'file_read_before'])
          expect(await lookUp(tool, whole(path))).toMatch(/^Error: .* closed/)
      const uses = await lookUp('find_uses', { names: ['horse'] })
      expect(uses).toMatch(/no match, but closed files.*\n\n\[Excluded files were not searched\]$/)
    },
    { exclude: ['private'] },
  )
})
