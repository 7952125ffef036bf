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
    async (...args: unknown[]) =>
      structuredClone(await getOrCreate(answers, JSON.stringify([scope, name, args]), () => port[name](...args)))
  return { ...port, ...Object.fromEntries(methods.map(name => [name, remembered(name)])) }
}

/**
 * Asks git each question about a commit only once in a test file. Commits never change, and a scenario makes the same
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
