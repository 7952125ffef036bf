import { spawn, type StdioOptions } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { messageOf, UsageError } from '../../domain/errors.ts'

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
  readonly #env: NodeJS.ProcessEnv
  readonly #signal: AbortSignal

  constructor(folder: string, env: NodeJS.ProcessEnv, signal: AbortSignal) {
    this.#folder = path.resolve(folder)
    this.#signal = signal
    const passed = Object.entries(env).filter(([name]) => !OWN_VARIABLE.test(name) && name.toUpperCase() !== 'PATH')
    // With several GPUs, LlamaFactory starts `torchrun` by name.
    this.#env = { ...Object.fromEntries(passed), PATH: [this.#bin, env.PATH].join(path.delimiter), PYTHONUTF8: '1' }
  }

  get #bin(): string {
    return path.join(this.#folder, IS_WINDOWS ? 'Scripts' : 'bin')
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
