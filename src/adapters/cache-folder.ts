import os from 'node:os'
import path from 'node:path'

/** Where downloads are kept: models, clones and the Python tools. */
export function cacheFolder(env: NodeJS.ProcessEnv): string {
  const own = { darwin: path.join(os.homedir(), 'Library', 'Caches'), win32: env.LOCALAPPDATA }
  const shared = env.XDG_CACHE_HOME || own[process.platform as keyof typeof own] || path.join(os.homedir(), '.cache')
  return path.resolve(env.PLUMBLINE_CACHE || path.join(shared, 'plumbline'))
}
