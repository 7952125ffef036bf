import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { onTestFinished } from 'vitest'

/** A folder that is removed when the running test ends. */
export function temporaryFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plumbline-test-')))
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** Runs a command with a cache that is empty at its start and removed at its end. */
export async function withEmptyCache<Result>(run: (env: { PLUMBLINE_CACHE: string }) => Promise<Result>) {
  const folder = path.join(os.tmpdir(), `plumbline-test-${randomUUID()}`)
  return run({ PLUMBLINE_CACHE: folder }).finally(() => fs.rmSync(folder, { recursive: true, force: true }))
}
