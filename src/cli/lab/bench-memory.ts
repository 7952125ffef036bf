import { existsSync } from 'node:fs'
import { readTextFile } from '../../adapters/files.ts'
import { UsageError } from '../../domain/errors.ts'
import { MEMORY_OFF } from '../../domain/example.ts'
import type { TextFile } from '../../domain/rule.ts'
import type { Pull } from '../../lab/bench/dataset.ts'
import { memoryFilePaths, parseMemory } from '../../memory/memory-file.ts'

/** In a benchmark, `--memory` is a file on disk: the pull requests' own commits are older than it. */
export function readMemoryFiles(path: string | undefined, pulls: Pull[]): TextFile[] | undefined {
  if (path === undefined || path === MEMORY_OFF) return undefined
  const undated = pulls.find(pull => pull.createdAt === undefined)
  if (undated)
    throw new UsageError(
      `${undated.id} has no \`createdAt\`, so no example is known to be earlier. Add it, or leave out --memory.`,
    )
  const files = memoryFilePaths(path)
    .filter(part => part === path || existsSync(part))
    .map(part => readTextFile(part))
  files.forEach(parseMemory)
  return files
}
