import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { openIsolated } from '../../../src/adapters/git/isolated.ts'
import { GIT_ENV, TestRepo } from '../../support/repo.ts'
import { temporaryFolder } from '../../support/temporary.ts'

test('opens a clone that lacks a blob, shows no ref, and says what to fetch', async () => {
  const given = temporaryFolder()
  const repo = new TestRepo(path.join(given, 'shop'))
  const head = repo.commit({ 'a-large.bin': 'gone\n', 'cart.sh': 'echo cart\n' })
  const blob = repo.git('rev-parse', 'HEAD:a-large.bin')
  fs.rmSync(path.join(repo.dir, '.git/objects', blob.slice(0, 2), blob.slice(2)))
  const open = (name: string, source: string) =>
    openIsolated({ serverUrl: 'https://forge.invalid', owner: 'acme', name }, { source, head }, { given }, GIT_ENV)

  const opened = await open('shop', head)
  const { matches } = await opened.snapshot(head).search({ pattern: 'cart', limit: 5 })
  expect(matches).toEqual([{ path: 'cart.sh', line: 1, text: 'echo cart' }])
  expect(await opened.git.text(['rev-list', '--all'])).toBe('')
  opened.close()
  expect(fs.existsSync(opened.root)).toBe(false)

  await expect(open('till', head)).rejects.toThrow(/no clone of acme\/till\. Clone it to/)
  await expect(open('shop', 'a'.repeat(40))).rejects.toThrow(/Run `git fetch origin a{40}` there/)
})
