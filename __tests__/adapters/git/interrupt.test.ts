import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { Git } from '../../../src/adapters/git/git.ts'
import { temporaryFolder } from '../../support/temporary.ts'

test('a git that Ctrl-C ends is run once more, and only once', async () => {
  const cwd = temporaryFolder()
  const program = path.join(cwd, 'git')
  const script = '#!/bin/sh\nread -r line\necho "$line"\n[ -e "$1" ] && exit\n: > ended\nkill -INT $$\n'
  fs.writeFileSync(program, script, { mode: 0o755 })
  const git = new Git({ cwd, env: {} }, async () => program)
  expect(await git.text(['ended'], { input: 'answer\n' })).toBe('answer')
  await expect(git.text(['never'], { input: 'answer\n' })).rejects.toThrow('git never failed')
})
