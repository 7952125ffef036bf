import { getOrCreate } from '../../src/domain/collections.ts'
import type { Repository } from '../../src/domain/repository.ts'

const answers = new Map<string, Promise<unknown>>()

/** A copy of `port` whose named methods answer each question once. */
function remembering<Port extends Record<string, any>>(
  port: Port,
  scope: string,
  methods: (keyof Port & string)[],
): Port {
  const remembered =
    (name: string) =>
    async (...args: unknown[]) => {
      const key = JSON.stringify([scope, name, args])
      const answer = getOrCreate(answers, key, () => port[name](...args))
      // A failure belongs to one test's repository, and must not reach another test.
      answer.catch(() => answers.delete(key))
      return structuredClone(await answer)
    }
  return { ...port, ...Object.fromEntries(methods.map(name => [name, remembered(name)])) }
}

/**
 * Asks git each question about a commit only once in a worker. Commits never change, and a scenario makes the same
 * ones on both forges. Most of the cost of these tests would otherwise be starting git.
 */
export const rememberedRepository = (repository: Repository): Repository => ({
  ...remembering(repository, 'repository', ['changedFiles', 'withHunks', 'attributes']),
  snapshot(commit) {
    const snapshot = repository.snapshot(commit)
    const links = snapshot.links && remembering(snapshot.links, `links ${commit}`, ['paths', 'target'])
    return { ...remembering(snapshot, commit, ['paths', 'read']), links }
  },
})
