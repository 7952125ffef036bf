import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, rmSync } from 'node:fs'
import path from 'node:path'
import { writeOutput } from '../files.ts'
import { failureLine, type PythonTools } from './environment.ts'

const WEIGHTS = 'adapter_model.safetensors'

function replace(adapter: string, trained: string): void {
  rmSync(adapter, { recursive: true, force: true })
  mkdirSync(path.dirname(adapter), { recursive: true })
  renameSync(trained, adapter)
}

/** The three paths are relative to `folder`. */
export function llamaFactory(
  tools: PythonTools,
  folder: string,
): (files: { config: string; log: string; adapter: string }) => Promise<void> {
  const run = tools.program('llamafactory-cli')
  return async files => {
    // Training writes to another folder, so that the current adapter stays until the new one is complete.
    const draft = `unfinished/${path.basename(files.adapter)}`
    const [log, trained] = [path.join(folder, files.log), path.join(folder, draft)]
    rmSync(trained, { recursive: true, force: true })
    writeOutput(log, '')
    const outputFd = openSync(log, 'a')
    const args = ['train', files.config, `output_dir=${draft}`]
    const { ok, stderr } = await run(args, { cwd: folder, outputFd }).finally(() => closeSync(outputFd))
    if (ok && existsSync(path.join(trained, WEIGHTS))) return replace(path.join(folder, files.adapter), trained)
    const cause = failureLine(readFileSync(log, 'utf8') + stderr)
    throw new Error(`LlamaFactory failed on ${files.config} (${cause}). See ${log}, then run this again to go on.`)
  }
}
