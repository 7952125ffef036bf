import { expect, test } from 'vitest'
import { webUrlOf } from '../../../src/cli/lab/backtest-sources.ts'
import { History } from '../../../src/lab/backtest/history.ts'
import { mentionsIn, ownNumber } from '../../../src/lab/backtest/messages.ts'
import { wilsonInterval } from '../../../src/lab/backtest/scores.ts'

const found = (body: string, subject = 'Keep the total', projects = ['shop']) =>
  mentionsIn(`${subject}\n\n${body}`, projects).map(({ key, strength }) => `${strength} ${key}`)

test.each([
  ['Fixes: abc1234def56 ("Add carts (#7)")', 'abc1234def56'],
  ['Fixes: https://forge.invalid/acme/shop/pull/12/files#diff-abc1234', '#12'],
  ['A regression in #12.', '#12'],
  ['Regression from GH-12', '#12'],
  ['This has been a regression since\nPR 12.', '#12'],
  ['Regressed in acme/shop#12', '#12'],
  ['The crash was introduced by commit `abc1234`.', 'abc1234'],
  ['Broken by !12', '!12'],
  ['Caused by https://forge.invalid/acme/web/shop/-/merge_requests/12', '!12'],
  ['Bug added in https://forge.invalid/acme/shop/commit/abc1234.', 'abc1234'],
  ['abc1234 (cart: add totals, 2024-05-06) broke refunds.', 'abc1234'],
  ['#12 introduced a regression for refunds.', '#12'],
  ['Bisected to abc1234', 'abc1234'],
])('%j blames %s', (body, key) => expect(found(body)).toEqual([`blamed ${key}`]))

test.each([
  ['Since abc1234 the total is wrong.', 'abc1234'],
  ['Problem: crash on exit (after v9.1.0123)', '9.1.0123'],
  ['abc1234 (Add totals, 2024-05-06) changed the order, but refunds rely on it.', 'abc1234'],
])('%j mentions %s', (body, key) => expect(found(body)).toEqual([`mentioned ${key}`]))

test.each([
  'Fixes #12',
  'Fixes: #12, #13 and #14',
  'Closes https://forge.invalid/acme/shop/pull/12',
  'Regression in https://forge.invalid/acme/shop/issues/12',
  'Regression in https://forge.invalid/acme/library/pull/12',
  'Regression in acme/library#12',
  'See also #12',
  '(cherry picked from commit abc1234)',
])('%j blames nothing, even in a fix', body => expect(found(body, 'Fix the total (#20)')).toEqual([]))

test('a plain revert is the weakest evidence that a message gives', () => {
  expect(found('This reverts commit abc1234.')).toEqual(['reverted abc1234'])
  expect(found('Reverts acme/shop#18', 'Revert "Add carts" (#19)')).toEqual(['reverted #18'])
})

test('commits are grouped only when the history is certain', () => {
  const commit = (id: string, message: string, ...parents: string[]) => ({
    id,
    message,
    parents,
    authoredAt: 0,
    committedAt: 0,
  })
  const [first, second] = [commit('b', 'One\n\nCloses #12', 'a'), commit('c', 'Two\n\nCloses #12', 'b')]
  const mergedFrom = (branch: string) =>
    new History([
      commit('d', `Merge pull request #50 from acme/${branch}`, 'a', 'c'),
      second,
      first,
      commit('a', 'Start'),
    ])
  const history = mergedFrom('develop')
  expect(history.changeOf('b')).toMatchObject({ number: undefined, source: 'a', target: first })
  expect(history.landedTogether(second, history.changeOf('b')!)).toBe(false)
  expect(mergedFrom('dev-tools').changeOf('b')?.number).toBe('#50')
})

test('a cue holds for a list, and a feature that builds on a change does not blame it', () => {
  expect(found('Caused by #1, #2 and #3. Fixes #4')).toEqual(['blamed #1', 'blamed #2', 'blamed #3'])
  expect(found('Uses the hook introduced in #12.', 'Add refunds')).toEqual([])
})

test('without a remote, a URL is matched by its number', () => {
  expect(found('Regression in https://forge.invalid/any/name/pull/12', 'Fix', [])).toEqual(['blamed #12'])
})

test.each([
  ['gh-5: Add carts (#12)', '#12'],
  ['Merge pull request #12 from a/b', '#12'],
  ['Auto merge of #12 - a:b', '#12'],
  ["Merge branch 'a' into 'main'\n\nSee merge request acme/shop!12", '!12'],
  ['Add carts\n\nPR-URL: https://forge.invalid/acme/shop/pull/12', '#12'],
  ['Add carts\n\nFixes #12', undefined],
])('%j belongs to %s', (message, number) => expect(ownNumber(message)?.number).toBe(number))

test.each([
  ['https://me:secret@forge.invalid/acme/shop.git', 'https://forge.invalid/acme/shop'],
  ['git@forge.invalid:acme/web/shop.git', 'https://forge.invalid/acme/web/shop'],
  ['ssh://git@forge.invalid:2222/acme/shop', 'https://forge.invalid/acme/shop'],
  ['/srv/acme/shop', undefined],
  ['C:/acme/shop', undefined],
])('the remote %s is at %s', (remote, url) => expect(webUrlOf(remote)).toBe(url))

test("Wilson's interval matches published values", () => {
  const percent = (hits: number, total: number) => wilsonInterval(hits, total).map(end => (end * 100).toFixed(1))
  expect([percent(81, 263), percent(0, 20), percent(29, 29)]).toEqual([
    ['25.5', '36.6'],
    ['0.0', '16.1'],
    ['88.3', '100.0'],
  ])
})
