import { onTestFinished } from 'vitest'
import { openRepository } from '../../src/adapters/git/repository.ts'
import { createSyntax } from '../../src/adapters/syntax/tree-sitter.ts'
import { viewBundle } from '../../src/context/bundle-view.ts'
import { numberedDiff } from '../../src/context/numbered-diff.ts'
import type { ContextSources } from '../../src/context/sources.ts'
import { estimateTokens } from '../../src/domain/tokens.ts'
import { type Files, GIT_ENV, TestRepo } from '../support/repo.ts'
import { temporaryFolder } from '../support/temporary.ts'

export const lines = (count: number, line: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join('')

/** A change between two real commits. The bundle holds the named files, or all that changed. */
export async function changeFixture(before: Files, after: Files, bundled?: string[]) {
  const repo = new TestRepo(temporaryFolder())
  const [base, head] = [repo.commit(before), repo.commit(after)]
  const repository = await openRepository(repo.dir, GIT_ENV)
  onTestFinished(() => repository.close())
  const files = await repository.withHunks(base, head, await repository.changedFiles(base, head))
  const sources: ContextSources = {
    change: { base, head, intent: { title: '', description: '' }, files },
    head: repository.snapshot(head),
    base: repository.snapshot(base),
    syntax: createSyntax(),
  }
  const chosen = files.filter(file => bundled?.includes(file.path) ?? true)
  const plain = chosen.map(file => numberedDiff(file, file.hunks)).join('\n\n')
  const parts = chosen.map(file => ({ file, hunks: file.hunks, rules: [], tokens: 0 }))
  const bundle = { parts, tokens: estimateTokens(plain) }
  const view = (options = {}) => viewBundle(bundle, sources, { width: 'narrow', maxTokens: 10_000, ...options })
  return { files, sources, plain, view }
}
