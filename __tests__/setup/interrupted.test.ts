import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { repoWith } from '../cli/in-process.ts'
import { runCli } from '../support/run.ts'
import { temporaryFolder } from '../support/temporary.ts'

test('a signal while init reads the working tree leaves no copy of the uncommitted code', async () => {
  const repo = repoWith({ 'README.md': 'A shop.\n' })
  repo.write({ 'draft.js': 'pay()\n' })
  const [bin, temp] = [temporaryFolder(), temporaryFolder()]
  const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim()
  // By `write-tree`, the uncommitted files are in the scratch folder.
  const script = `#!/bin/sh\n[ "$1" = write-tree ] && kill -TERM $PPID && exec sleep 5\nexec '${git}' "$@"\n`
  fs.writeFileSync(path.join(bin, 'git'), script, { mode: 0o755 })

  const env = { PATH: `${bin}${path.delimiter}${process.env.PATH}`, TMPDIR: temp }
  const { code } = await runCli(['init'], { cwd: repo.dir, env })

  expect({ code, left: fs.readdirSync(temp) }).toEqual({ code: 143, left: [] })
})
