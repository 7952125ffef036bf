import { spawn, type StdioOptions } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, rmSync } from 'node:fs'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { z } from 'zod'
import { messageOf, UsageError } from '../domain/errors.ts'
import { type Measurer, measuresSchema } from '../domain/measures.ts'
import { writeOutput } from './files.ts'

const IS_WINDOWS = process.platform === 'win32'
export const SYSTEM_PYTHON = IS_WINDOWS ? 'python' : 'python3'
/** Plumbline's own variables, such as the model's key, are not passed to Python. */
const OWN_VARIABLE = /^PLUMBLINE_/

interface RunOptions {
  cwd?: string
  input?: string
  /** A file descriptor that gets all output, in place of the result. */
  outputFd?: number
}

interface ProcessResult {
  ok: boolean
  stdout: string
  stderr: string
}

/** Python prints the cause of a failure last, though progress bars and warnings may follow. */
export function failureLine(output: string): string {
  const lines = output.split(/[\r\n]/).filter(line => line.trim())
  const exception = lines.findLast(line => /^(\S+ )?[\w.]*(Error|Exception): /.test(line))
  return (exception ?? lines.at(-1) ?? 'no output').slice(0, 300)
}

/** The virtual environment that holds LlamaFactory and the libraries for the paper's measures. */
export class PythonTools {
  readonly #folder: string
  readonly #bin: string
  readonly #env: NodeJS.ProcessEnv
  readonly #signal: AbortSignal

  constructor(folder: string, env: NodeJS.ProcessEnv, signal: AbortSignal) {
    this.#folder = path.resolve(folder)
    this.#bin = path.join(this.#folder, IS_WINDOWS ? 'Scripts' : 'bin')
    this.#signal = signal
    const passed = Object.entries(env).filter(([name]) => !OWN_VARIABLE.test(name) && name.toUpperCase() !== 'PATH')
    // With several GPUs, LlamaFactory starts `torchrun` by name.
    this.#env = { ...Object.fromEntries(passed), PATH: [this.#bin, env.PATH].join(path.delimiter), PYTHONUTF8: '1' }
  }

  /** Returns a function that runs the program. Throws if the Python tools are not installed. */
  program(name: 'python' | 'llamafactory-cli'): (args: string[], options: RunOptions) => Promise<ProcessResult> {
    const file = path.join(this.#bin, IS_WINDOWS ? `${name}.exe` : name)
    if (existsSync(file)) return (args, options) => this.#run(file, args, options)
    throw new UsageError(`The Python tools are not installed in ${this.#folder}. Run \`plumbline train --install\`.`)
  }

  /** The requirements pin every package, so pip has nothing to resolve. */
  async install(python: string, requirements: string): Promise<void> {
    const check = await this.#run(python, ['-c', 'import sys; sys.exit(sys.version_info < (3, 11))'], {})
    if (!check.ok)
      throw new UsageError(`${python} is not Python 3.11 or later. Install that, and name it with --python.`)
    const outputFd = process.stderr.fd
    const pip = ['-m', 'pip', 'install', '--no-deps', '--no-compile', '--requirement', requirements]
    const isDone =
      (await this.#run(python, ['-m', 'venv', this.#folder], { outputFd })).ok &&
      (await this.program('python')(pip, { outputFd })).ok
    if (!isDone) throw new Error(`The install in ${this.#folder} failed. Fix the cause shown above, and run it again.`)
  }

  async #run(file: string, args: string[], { cwd, input = '', outputFd }: RunOptions): Promise<ProcessResult> {
    const stdio: StdioOptions = ['pipe', outputFd ?? 'pipe', outputFd ?? 'pipe']
    const child = spawn(file, args, { cwd, env: this.#env, stdio, signal: this.#signal })
    // A program that fails early does not read its input, and its exit code says so.
    child.stdin?.on('error', () => undefined).end(input)
    try {
      const [stdout = '', stderr = '', [code]] = await Promise.all([
        child.stdout ? text(child.stdout) : undefined,
        child.stderr ? text(child.stderr) : undefined,
        once(child, 'close') as Promise<[number | null]>,
      ])
      return { ok: code === 0, stdout, stderr }
    } catch (error) {
      if (this.#signal.aborted) throw new Error('The run was cancelled. Run the same command to go on.')
      return { ok: false, stdout: '', stderr: messageOf(error) }
    }
  }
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
    if (!ok || !existsSync(path.join(trained, 'adapter_model.safetensors'))) {
      const cause = failureLine(readFileSync(log, 'utf8') + stderr)
      throw new Error(`LlamaFactory failed on ${files.config} (${cause}). See ${log}, then run this again to go on.`)
    }
    const adapter = path.join(folder, files.adapter)
    rmSync(adapter, { recursive: true, force: true })
    mkdirSync(path.dirname(adapter), { recursive: true })
    renameSync(trained, adapter)
  }
}

export function pythonMeasurer(tools: PythonTools, script: string): Measurer {
  const python = tools.program('python')
  return async groups => {
    const { ok, stdout, stderr } = await python([script], { input: JSON.stringify(groups) })
    if (!ok)
      throw new Error(
        `The measures failed (${failureLine(stderr)}). The answers are kept, so fix that and run this again.`,
      )
    return z
      .array(measuresSchema)
      .length(groups.length)
      .parse(JSON.parse(stdout.trim().split('\n').at(-1) ?? ''))
  }
}
