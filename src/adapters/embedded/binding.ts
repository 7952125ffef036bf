import { execFile } from 'node:child_process'
import { rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { ensureCached } from './cache.ts'
import type { Gpu, Host } from './host.ts'
import type { Binding } from './llama-api.ts'

const VERSION = '3.22.3'
/** The day after `VERSION` was released. Passing it to npm pins the binding's own dependencies too. */
const PUBLISHED_BEFORE = '2026-11-06T23:59:59Z'

/** Prebuilt llama.cpp, by platform and GPU. npm alone would install every GPU's build, and CUDA's are huge. */
const BUILDS: Record<string, string[]> = {
  'linux-x64-none': ['linux-x64'],
  'linux-x64-vulkan': ['linux-x64-vulkan'],
  'linux-x64-cuda': ['linux-x64-cuda', 'linux-x64-cuda-ext'],
  'linux-arm64-none': ['linux-arm64'],
  'darwin-arm64-metal': ['mac-arm64-metal'],
  'darwin-x64-none': ['mac-x64'],
  'win32-x64-none': ['win-x64'],
  'win32-x64-vulkan': ['win-x64-vulkan'],
  'win32-x64-cuda': ['win-x64-cuda', 'win-x64-cuda-ext'],
  'win32-arm64-none': ['win-arm64'],
}

export const USE_SERVER_HINT = 'run llama-server or Ollama and set `base-url`'

function buildsFor(gpu: Gpu): string[] {
  const platform = `${process.platform}-${process.arch}`
  const builds = BUILDS[`${platform}-${gpu}`]
  if (builds) return builds
  throw new UsageError(
    `llama.cpp has no build for ${platform} with the GPU \`${gpu}\`. Unset PLUMBLINE_GPU, or ${USE_SERVER_HINT}.`,
  )
}

function npmErrorText(error: unknown): string {
  const { code, stderr = '' } = error as { code?: unknown; stderr?: string }
  if (code === 'ENOENT') return 'npm is not on the PATH'
  const lines = [...stderr.matchAll(/^npm (?:error|ERR!) (?!code |errno |syscall )(.+)/gm)]
  return lines[0]?.[1]?.trim() ?? messageOf(error).split('\n').join(' ')
}

async function install(folder: string, builds: string[], host: Host, signal?: AbortSignal): Promise<void> {
  host.print(`Installing node-llama-cpp ${VERSION} with npm into ${host.cache}. This happens once.`)
  const names = ['node-llama-cpp', ...builds.map(build => `@node-llama-cpp/${build}`)]
  const dependencies = Object.fromEntries(names.map(name => [name, VERSION]))
  // npm may mistake the remains of an interrupted install for a complete one.
  await rm(path.join(folder, 'node_modules'), { recursive: true, force: true })
  await writeFile(path.join(folder, 'package.json'), JSON.stringify({ private: true, dependencies }))
  await writeFile(path.join(folder, 'index.mjs'), "export * from 'node-llama-cpp'\n")
  const flags = ['--omit=optional', '--omit=peer', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']
  // npm runs in the cache, so that it reads no .npmrc of the reviewed repository. On Windows it needs a shell.
  const options = { cwd: folder, env: host.env, signal, shell: process.platform === 'win32' }
  await promisify(execFile)('npm', ['install', '--prefix=.', `--before=${PUBLISHED_BEFORE}`, ...flags], options).catch(
    async (error: unknown) => {
      await rm(folder, { recursive: true, force: true })
      throw new UsageError(
        `node-llama-cpp could not be installed (${npmErrorText(error)}). Check npm and its registry, or ${USE_SERVER_HINT}.`,
      )
    },
  )
}

/** llama.cpp's Node binding, installed into the cache on first use. */
export async function loadBinding(host: Host, signal?: AbortSignal): Promise<Binding> {
  const builds = buildsFor(host.gpu)
  const folder = path.join(host.cache, 'runtime', `${VERSION}-${builds[0]}`)
  await ensureCached(folder, staging => install(staging, builds, host, signal))
  try {
    return (await import(/* webpackIgnore: true */ pathToFileURL(path.join(folder, 'index.mjs')).href)) as Binding
  } catch (error) {
    throw new UsageError(`node-llama-cpp could not be loaded (${messageOf(error)}). Delete ${folder} and run again.`)
  }
}
