import { posix } from 'node:path'
import type { Finding } from '../domain/finding.ts'
import { namesIn } from '../domain/patterns.ts'
import type { Snapshot } from '../domain/repository.ts'

const MAX_RELIED_ON = 6

/** Records in `reliesOn` the other files that the reviewer saw and that the finding mentions or takes names from. */
export async function withRelatedFiles(finding: Finding, seenPaths: string[], head: Snapshot): Promise<Finding> {
  const words = `${finding.title} ${finding.message}`
  const names = namesIn(words)
  const others = seenPaths.filter(path => path !== finding.path)
  const texts = await Promise.all(others.map(path => head.read(path)))
  const scored = others.map((path, index) => ({
    path,
    score: 2 * Number(words.includes(posix.basename(path))) + names.filter(name => texts[index]?.includes(name)).length,
  }))
  const reliesOn = scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_RELIED_ON)
    .map(({ path }) => path)
  return reliesOn.length > 0
    ? { ...finding, reliesOn: [...new Set([...reliesOn, ...(finding.reliesOn ?? [])])] }
    : finding
}
