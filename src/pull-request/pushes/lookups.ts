import { posix } from 'node:path'
import pLimit from 'p-limit'
import type { Tool } from '../../agent/tool.ts'
import { isRecord } from '../../domain/collections.ts'
import { digest } from '../../domain/fingerprint.ts'
import type { Lookup } from '../../domain/report.ts'
import { readingsOf } from '../../review/tools/code-search.ts'
import type { Push } from './push.ts'

const CONCURRENCY = 4
/** With more pushed files, picking them out is no quicker than searching all files. */
const MAX_FILES_TO_PICK = 10

/** Line numbers are left out, since code that only moved down its file is the same code. */
const digestOf = (result: string): string => digest(result.replace(/^\d+/gm, ''), 12)

/**
 * Records a tool call made while `paths` were reviewed. A call that reads one of them is recorded for that file only.
 */
export function recordLookup(tool: string, input: unknown, result: string, paths: string[]): Lookup {
  const named = isRecord(input) && typeof input.path === 'string' ? posix.normalize(input.path) : ''
  return { tool, input, digest: digestOf(result), paths: paths.includes(named) ? [named] : paths }
}

/**
 * Leaves out the searches that match nothing in the pushed files, before or after the push, since their results cannot
 * have changed. Repeating a search reads the whole repository.
 */
export async function lookupsAffectedBy(push: Push, lookups: Lookup[]): Promise<Lookup[]> {
  if (push.files.length > MAX_FILES_TO_PICK) return lookups
  // A wildcard stands for each character that could mean something in a glob.
  const paths = [...new Set(push.files.flatMap(file => [file.path, file.oldPath]))].map(
    path => `/${path.replace(/[^\w/.-]/g, '?')}`,
  )
  async function mayMatch({ tool, input }: Lookup): Promise<boolean> {
    if (tool !== 'code_search' || !isRecord(input) || typeof input.pattern !== 'string') return true
    const searches = readingsOf(input.pattern).flatMap(pattern =>
      [push.before, push.after].map(snapshot => snapshot.search({ pattern, paths, limit: 1 })),
    )
    const results = await Promise.allSettled(searches)
    return results.some(result => result.status === 'rejected' || result.value.matches.length > 0)
  }
  const isAffected = await pLimit(CONCURRENCY).map(lookups, mayMatch)
  return lookups.filter((_, index) => isAffected[index])
}

/** Repeats the tool calls, and returns the files whose reviewer would now get a different result. */
export async function findOutdatedFiles(lookups: Lookup[], tools: Tool[]): Promise<string[]> {
  const outdated = await pLimit(CONCURRENCY).map(lookups, async lookup => {
    try {
      const result = await tools.find(({ spec }) => spec.name === lookup.tool)?.run(lookup.input)
      return result && digestOf(result.text) === lookup.digest ? [] : lookup.paths
    } catch {
      return lookup.paths
    }
  })
  return outdated.flat()
}

/** Removes duplicates and sorts, so that the result does not depend on how the work was split. */
export const distinctLookups = (lookups: Lookup[]): Lookup[] | undefined =>
  lookups.length === 0
    ? undefined
    : [...new Map(lookups.map(lookup => [JSON.stringify(lookup), lookup]))]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([, lookup]) => lookup)
