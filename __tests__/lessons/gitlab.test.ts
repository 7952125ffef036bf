import { expect, test } from 'vitest'
import { review } from '../cli/in-process.ts'
import { startPipeline } from '../support/gitlab/pipeline.ts'
import { scenarioFor } from '../support/scenario-fixture.ts'
import { temporaryFolder } from '../support/temporary.ts'
import { linkedFile, repliesOn, say, teachable } from './teacher.ts'

test("on GitLab, the next run replies once to each lesson, under a name that the target's rules leave free", async () => {
  const { gitlab, pull } = await scenarioFor({
    forge: 'gitlab',
    base: {
      '.github/plumbline/Unawaited-Audit.md': 'Be brief.\n',
      '.github/plumbline.yml': 'dismiss-by: others\nfail-on: medium\n',
    },
    head: { 'src/api/a.txt': 'a() BUG audit\n' },
  })
  gitlab.writers.add('author')
  const { workspace, env } = await startPipeline(gitlab, pull, temporaryFolder())
  const run = () => review(workspace, ['--post'], teachable, { ...env, GITLAB_TOKEN: gitlab.token })
  await run()
  say(pull, 'author', '/plumbline remember Audit is queued.')
  say(pull, 'author', `/plumbline remember ${'long '.repeat(500)}`)
  say(pull, 'author', '/plumbline dismiss We always queue these.', pull.threads[0])
  expect(await run()).toMatchObject({
    code: 1,
    requests: { length: 2 },
    stderr: expect.stringContaining('other than the author'),
  })
  expect(await run()).toMatchObject({ code: 1, requests: [] })
  const [dismissal = '', command = '', ...others] = repliesOn(pull)
  expect([command, dismissal].map(reply => linkedFile(reply).path.slice(-10))).toEqual(['audit-2.md', 'audit-3.md'])
  expect([command, dismissal].map(reply => reply.startsWith('[In reply to `author`](http'))).toEqual([true, false])
  expect(others).toEqual([expect.stringContaining('up to 2,000 characters')])
})
