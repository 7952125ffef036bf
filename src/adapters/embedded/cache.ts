import { existsSync } from 'node:fs'
import { mkdir, readdir, rename, rm, rmdir } from 'node:fs/promises'
import path from 'node:path'
import { getOrCreate } from '../../domain/collections.ts'
import { messageOf, UsageError } from '../../domain/errors.ts'

const filling = new Map<string, Promise<void>>()

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** Creates this process's staging folder. The folder of an interrupted run is taken over, so that its work resumes. */
async function claimStagingFolder(folder: string): Promise<string> {
  const [parent, prefix] = [path.dirname(folder), `${path.basename(folder)}.partial-`]
  const staging = path.join(parent, prefix + process.pid)
  await mkdir(parent, { recursive: true })
  const left = (await readdir(parent)).find(
    name => name.startsWith(prefix) && !isRunning(Number(name.slice(prefix.length))),
  )
  // Another run may claim that folder first.
  if (left) await rename(path.join(parent, left), staging).catch(() => undefined)
  await mkdir(staging, { recursive: true })
  return staging
}

async function fillInStaging(folder: string, fill: (staging: string) => Promise<void>): Promise<void> {
  const staging = await claimStagingFolder(folder).catch((error: unknown) => {
    throw new UsageError(`The cache cannot be written (${messageOf(error)}). Set PLUMBLINE_CACHE to another folder.`)
  })
  await fill(staging).catch(async (error: unknown) => {
    // `rmdir` removes only an empty folder, so partial downloads stay for the next run.
    await rmdir(staging).catch(() => undefined)
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error
    throw new UsageError(`The disk that holds ${staging} is full. Free some, or set PLUMBLINE_CACHE to another folder.`)
  })
  await rename(staging, folder).catch(async (error: unknown) => {
    if (!existsSync(folder)) throw error
    await rm(staging, { recursive: true })
  })
}

/** Fills a cache folder unless it exists. The folder appears complete or not at all, even with concurrent runs. */
export async function ensureCached(folder: string, fill: (staging: string) => Promise<void>): Promise<void> {
  if (existsSync(folder)) return
  return getOrCreate(filling, folder, () => fillInStaging(folder, fill).finally(() => filling.delete(folder)))
}
