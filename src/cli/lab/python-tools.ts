import path from 'node:path'
import type { Command } from 'commander'
import { cacheFolder } from '../../adapters/cache-folder.ts'
import { PythonTools } from '../../adapters/python/environment.ts'
import { PYTHON_FOLDER } from '../../assets.ts'

export const pythonFile = (name: string): string => path.join(PYTHON_FOLDER, name)

export const addToolsFlag = (command: Command): Command =>
  command.option(
    '--tools <dir>',
    "Where the Python tools are installed. Default: plumbline/python in the user's cache.",
  )

export function pythonTools(folder: string | undefined, env: NodeJS.ProcessEnv, signal: AbortSignal): PythonTools {
  return new PythonTools(folder ?? path.join(cacheFolder(env), 'python'), env, signal)
}
