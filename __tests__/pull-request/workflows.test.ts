import fs from 'node:fs'
import path from 'node:path'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { settingsFor } from '../../src/config/settings.ts'
import { ROOT } from '../support/run.ts'

const read = (file: string) => fs.readFileSync(path.join(ROOT, file), 'utf8')
const documented = (page: string) => parse(/```yaml\n([^]*?)```/.exec(read(page))![1]!)

test("Plumbline's own workflow is the documented one, and the documented ones use only real inputs", () => {
  const [usual, own] = [documented('README.md'), parse(read('.github/workflows/review.yml'))]
  const withoutSteps = (workflow: any) => ({ ...workflow, jobs: { ...workflow.jobs.review, steps: [] } })
  expect(withoutSteps(own)).toEqual(withoutSteps(usual))

  const inputs = [usual, own, documented('docs/guides/large-changes.md')]
    .flatMap(workflow => Object.values<any>(workflow.jobs).flatMap(job => job.steps))
    .filter(step => !step.uses.startsWith('actions/'))
    .flatMap(step => Object.keys(step.with))
  expect(inputs).toContain('reports')
  expect(settingsFor('action')).toEqual(expect.arrayContaining(inputs))
})

test("the README's workflow hears commands, reads linked issues, and gives the required check on pushes and in the queue alone", () => {
  const { on, permissions, jobs } = documented('README.md')
  // This expression means the same in JavaScript.
  const nameOn = (event_name: string) =>
    jobs.review.name.replace(/\$\{\{(.*)\}\}/, (_: string, code: string) =>
      runInNewContext(code, { github: { event_name } }),
    )
  expect(Object.fromEntries(Object.keys(on).map(event => [event, nameOn(event)]))).toEqual({
    pull_request: 'review (pull_request)',
    merge_group: 'review (pull_request)',
    issue_comment: 'review (issue_comment)',
    pull_request_review_comment: 'review (pull_request_review_comment)',
    workflow_dispatch: 'review (workflow_dispatch)',
  })
  expect(permissions.issues).toBe('read')
})
