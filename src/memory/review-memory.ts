import type { ScanSources } from '../dispatch/examine.ts'
import type { Selector } from '../dispatch/select.ts'
import { UsageError } from '../domain/errors.ts'
import { type Example, type Memory, MEMORY_OFF, MEMORY_PATH, NO_MEMORY } from '../domain/example.ts'
import { MAX_FILE_BYTES } from '../domain/limits.ts'
import type { Snapshot } from '../domain/repository.ts'
import type { TextFile } from '../domain/rule.ts'
import { maskAndShorten } from './excerpt.ts'
import { type MemoryEntry, memoryFilePaths, parseMemory, UNSORTED } from './memory-file.ts'
import { createMemory } from './recall.ts'

const NO_COMMENT = /^(no comment\.?)?$/i
const FULL_TIME = /^\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-]\d\d:?\d\d)$/
/** A date without a time zone has ended everywhere on earth this long after it starts in UTC. */
const LONGEST_DAY_MS = 36 * 3_600_000

/** A past pull request that a benchmark reviews. It must not see comments made after it was opened. */
export interface Replay {
  url: string
  /** In milliseconds. */
  createdAt: number | undefined
  /** Memory files to use instead of those in the trusted commit. */
  files?: TextFile[] | undefined
}

function isMemoryPath(setting: string): (path: string) => boolean {
  const paths = new Set([MEMORY_PATH, setting].flatMap(memoryFilePaths).map(path => path.toLowerCase()))
  return path => /\.jsonl$/i.test(path) && paths.has(path.toLowerCase())
}

/** Hides the memory files from the review and its tools, so the model never sees a pull request's edits to them. */
export function excludeMemoryFiles(select: Selector, setting: string): Selector {
  const isMemory = isMemoryPath(setting)
  return {
    ...select,
    isWithheld: path => isMemory(path) || select.isWithheld(path),
    byPath: file => (isMemory(file.path) ? "Plumbline's memory" : select.byPath(file)),
  }
}

export async function readMemoryAt(snapshot: Snapshot, setting: string): Promise<TextFile[]> {
  const parts = memoryFilePaths(setting.toLowerCase())
  const read = async (path: string): Promise<TextFile> => {
    const text = await snapshot.read(path)
    if (text !== undefined) return { path, text }
    throw new UsageError(
      `${path} is over ${MAX_FILE_BYTES / 2 ** 20} MB, or not UTF-8 text. Save it as UTF-8, and move some rows to a file such as ${parts[1]}.`,
    )
  }
  return Promise.all((await snapshot.paths()).filter(path => parts.includes(path.toLowerCase())).map(read))
}

/** Whether an entry is known to be older than the replayed pull request, and comes from a different one. */
function isBefore({ url, createdAt = -Infinity }: Replay, { source = '', date = '' }: MemoryEntry): boolean {
  const time = FULL_TIME.test(date)
    ? Date.parse(date)
    : Date.parse(/^\d{4}-\d\d-\d\d/.exec(date)?.[0] ?? '') + LONGEST_DAY_MS
  return time < createdAt && source.split('#')[0]?.toLowerCase() !== url.toLowerCase()
}

/** Validates an edited memory, because otherwise an error in it would appear only after the merge. */
async function describeMemoryEdit(head: Snapshot, setting: string): Promise<string> {
  try {
    for (const file of await readMemoryAt(head, setting)) parseMemory(file)
    return "This change edits Plumbline's memory. It applies once it is merged."
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
    return `Once this change is merged, reviews will fail: ${error.message}`
  }
}

interface LoadOptions {
  setting: string
  changedPaths: string[]
  isWithheld: (path: string) => boolean
  replay?: Replay | undefined
}

/** Loads the memory from the trusted commit. Secrets are masked again, because the team may have edited the files. */
export async function loadMemory(
  { repository, revisions: { trusted, head }, scan }: ScanSources,
  { setting, changedPaths, isWithheld, replay }: LoadOptions,
): Promise<{ memory: Memory; memorySize?: number; notes: string[] }> {
  if (setting === MEMORY_OFF) return { memory: NO_MEMORY, notes: [] }
  const isEdited = head !== trusted && changedPaths.some(isMemoryPath(setting))
  const notes = isEdited ? [await describeMemoryEdit(repository.snapshot(head), setting)] : []
  const files = replay?.files ?? (await readMemoryAt(repository.snapshot(trusted), setting))
  if (files.length === 0) {
    if (setting !== MEMORY_PATH)
      notes.push(
        `There is no memory at ${setting}. Commit it, and give \`memory\` as its path from the repository's root.`,
      )
    return { memory: NO_MEMORY, notes }
  }
  const examples = files.flatMap(parseMemory).flatMap((entry): (Example & Pick<MemoryEntry, 'path'>)[] => {
    const { code, comment, reason, lens, verdict, path } = entry
    const isUsable = lens !== UNSORTED && !NO_COMMENT.test(comment) && (!replay || isBefore(replay, entry))
    return isUsable ? [{ code, comment, reason, lens, verdict, path }] : []
  })
  return {
    memory: createMemory(await maskAndShorten(examples, scan), ({ path }) => !path || !isWithheld(path)),
    memorySize: examples.length,
    notes,
  }
}
