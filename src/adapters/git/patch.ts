import { mkdtemp, rm } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import parseDiff from 'parse-diff'
import type { DiffLine, Hunk } from '../../domain/change.ts'
import type { Git } from './git.ts'

const BOUNDARY = '\ndiff --git '
const LINE_FEED = 10
const KINDS = { add: 'added', del: 'removed', normal: 'context' } as const

/** Splits streamed patch output into one section per file, and keeps only the wanted sections in memory. */
export class SectionSplitter {
  readonly #wanted: (index: number) => boolean
  readonly #onSection: (index: number, section: Buffer) => void
  #index = 0
  #chunks: Buffer[] = []
  #tail: Buffer = Buffer.alloc(0)

  constructor(wanted: (index: number) => boolean, onSection: (index: number, section: Buffer) => void) {
    this.#wanted = wanted
    this.#onSection = onSection
  }

  push(chunk: Buffer): void {
    let rest = Buffer.concat([this.#tail, chunk])
    for (let at = rest.indexOf(BOUNDARY); at !== -1; at = rest.indexOf(BOUNDARY)) {
      this.#close(rest.subarray(0, at + 1))
      rest = rest.subarray(at + 1)
    }
    const safeLength = Math.max(rest.length - BOUNDARY.length, 0)
    if (this.#wanted(this.#index)) this.#chunks.push(rest.subarray(0, safeLength))
    this.#tail = rest.subarray(safeLength)
  }

  /** Returns the number of sections. */
  end(): number {
    if (this.#tail.length > 0) this.#close(this.#tail)
    return this.#index
  }

  #close(last: Buffer): void {
    if (this.#wanted(this.#index)) this.#onSection(this.#index, Buffer.concat([...this.#chunks, last]))
    this.#chunks = []
    this.#index++
  }
}

export function countLines(section: Buffer): number {
  let lines = 0
  for (let at = section.indexOf(LINE_FEED); at !== -1; at = section.indexOf(LINE_FEED, at + 1)) lines++
  return lines
}

function toHunk(chunk: parseDiff.Chunk): Hunk {
  // If the old or new side of a hunk is empty, git gives the number of the line before it.
  let oldLine = chunk.oldStart + Number(chunk.oldLines === 0)
  let newLine = chunk.newStart + Number(chunk.newLines === 0)
  const lines: DiffLine[] = []
  for (const change of chunk.changes) {
    if (change.content.startsWith('\\')) continue
    const kind = KINDS[change.type]
    const isFirst = (kind === 'removed' ? oldLine : newLine) === 1
    const start = isFirst && change.content[1] === '\uFEFF' ? 2 : 1
    const text = change.content.slice(start, change.content.endsWith('\r') ? -1 : undefined)
    lines.push({ kind, text, oldLine, newLine })
    if (kind !== 'added') oldLine++
    if (kind !== 'removed') newLine++
  }
  return { lines }
}

/** Returns undefined if git treated the file as binary. */
export function parseSection(section: string): Hunk[] | undefined {
  const firstHunk = section.indexOf('\n@@ ')
  if (firstHunk === -1) return section.includes('\nBinary files ') ? undefined : []
  // parse-diff misreads unusual paths, so it gets a dummy header. The real paths come from git's raw listing.
  return parseDiff(`--- a/file\n+++ b/file${section.slice(firstHunk)}`).flatMap(file => file.chunks.map(toHunk))
}

/** Only `git diff` compares two blobs, and these flags keep the user's settings out of it. */
const DIFF = [
  'diff',
  '--text',
  '-U3',
  '--inter-hunk-context=0',
  '--diff-algorithm=myers',
  '--indent-heuristic',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
]

/** Diffs two texts with git, without writing to the repository. */
export async function diffTexts(git: Git, before: string, after: string): Promise<Buffer> {
  const objects = await mkdtemp(path.join(os.tmpdir(), 'plumbline-texts-'))
  try {
    const scratch = git.with({ GIT_OBJECT_DIRECTORY: objects })
    const store = (input: string): Promise<string> => scratch.text(['hash-object', '-w', '--stdin'], { input })
    return await scratch.bytes([...DIFF, await store(before), await store(after)])
  } finally {
    await rm(objects, { recursive: true, force: true })
  }
}
