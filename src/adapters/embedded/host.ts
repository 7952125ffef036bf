import path from 'node:path'
import { UsageError } from '../../domain/errors.ts'
import { cacheFolder } from '../files.ts'
import type { Display } from './display.ts'

/** Increase this when the cache's layout or the conversion changes. */
const CACHE_FORMAT = 'v1'
const GPUS = ['cuda', 'vulkan', 'metal', 'none'] as const

export type Gpu = (typeof GPUS)[number]

/** What the embedded model needs of the machine. */
export interface Host extends Display {
  cache: string
  env: NodeJS.ProcessEnv
  gpu: Gpu
  threads: number | undefined
}

function parseGpu({ PLUMBLINE_GPU: given }: NodeJS.ProcessEnv): Gpu {
  if (!given) return process.platform === 'darwin' && process.arch === 'arm64' ? 'metal' : 'none'
  const gpu = GPUS.find(name => name === given.trim().toLowerCase())
  if (!gpu) throw new UsageError(`PLUMBLINE_GPU is "${given}". Set it to one of ${GPUS.join(', ')}.`)
  return gpu
}

function parseThreads({ PLUMBLINE_THREADS: given }: NodeJS.ProcessEnv): number | undefined {
  if (!given) return undefined
  if (/^\s*[1-9]\d{0,2}\s*$/.test(given)) return Number(given)
  throw new UsageError(`PLUMBLINE_THREADS is "${given}". Set it to a whole number from 1 to 999.`)
}

export const hostOf = (env: NodeJS.ProcessEnv, display: Display): Host => ({
  ...display,
  cache: path.join(cacheFolder(env), CACHE_FORMAT),
  env,
  gpu: parseGpu(env),
  threads: parseThreads(env),
})
