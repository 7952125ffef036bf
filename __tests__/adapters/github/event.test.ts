import { expect, test } from 'vitest'
import { parsePullRequest, readEvent } from '../../../src/adapters/github/event.ts'
import { UsageError } from '../../../src/domain/errors.ts'
import { BOT, scenario } from './scene.ts'

const sha = 'a'.repeat(40)
const bare = { number: 3, base: { ref: 'main', sha }, head: { sha } }

test('events say what the API says', async () => {
  const { forge, pull } = await scenario()
  const pullRequest = await forge.pullRequest(1)
  for (const name of ['pull_request', 'pull_request_target']) {
    expect(readEvent(name, pull.payload('labeled'))).toEqual({ kind: 'pull-request', pullRequest, action: 'labeled' })
  }

  const author = { login: 'maya', isBot: false }
  const comment = pull.comment('maya', '/plumbline review')
  expect(readEvent('issue_comment', comment)).toEqual({
    kind: 'comment',
    number: 1,
    comment: { id: comment.comment.id, body: '/plumbline review', author },
  })
  expect(readEvent('issue_comment', { ...comment, action: 'edited' }).kind).toBe('other')
  expect(readEvent('issue_comment', { ...comment, issue: { number: 1 } }).kind).toBe('other')

  const thread = pull.review(BOT, { comments: [{ path: 'cart.ts', line: 5, body: 'Bug' }] }).threads[0]!
  const reply = pull.replyTo(thread, 'maya', 'Why?')
  expect(readEvent('pull_request_review_comment', reply)).toEqual({
    kind: 'reply',
    number: 1,
    pullRequest,
    comment: { id: reply.comment.id, body: 'Why?', author },
    inReplyTo: thread.comments[0]!.id,
  })
  expect(readEvent('pull_request_review_comment', { ...reply, action: 'deleted' }).kind).toBe('other')
})

test('events without a pull request', () => {
  const payload = { repository: { default_branch: 'trunk' } }
  expect(readEvent('workflow_dispatch', payload)).toEqual({ kind: 'branch', defaultBranch: 'trunk' })
  expect(readEvent('schedule', undefined)).toEqual({ kind: 'branch' })
  expect(readEvent('release', payload)).toEqual({ kind: 'other', reason: expect.stringContaining('release') })
})

test('only the number, the base and the head are needed', () => {
  expect(parsePullRequest(bare)).toMatchObject({ title: '', author: { login: 'ghost' }, fromFork: false, labels: [] })
  expect(() => parsePullRequest({ ...bare, head: { sha: '--all' } })).toThrow(/no valid `head.sha`/)
  expect(() => readEvent('pull_request', {})).toThrow(UsageError)
})

test('a deleted fork is a fork, and a branch within a forked repository is not', () => {
  const repo = { full_name: 'maya/shop', fork: true }
  expect(parsePullRequest({ ...bare, head: { sha, repo: null } }).fromFork).toBe(true)
  expect(parsePullRequest({ ...bare, base: { ...bare.base, repo }, head: { sha, repo } }).fromFork).toBe(false)
})
