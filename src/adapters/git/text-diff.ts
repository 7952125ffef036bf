import { mkdtemp, rm } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import type { Git } from './git.ts'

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
