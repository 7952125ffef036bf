import { exec } from '@actions/exec'
import { which } from '@actions/io'

export class GitError extends Error {}

interface Invocation {
  cwd: string
  env: Record<string, string>
}

interface RunOptions {
  input?: string | Buffer
  /** Receives the output in place of the result. */
  onOutput?: (chunk: Buffer) => void
}

/** Finds git once, because a review starts git thousands of times and searching the PATH is slow. */
function createGitFinder(): () => Promise<string> {
  let found: Promise<string> | undefined
  return () => (found ??= which('git', true))
}

/** Runs git, without a shell, in a fixed folder and environment. */
export class Git {
  readonly invocation: Invocation
  readonly program: () => Promise<string>

  constructor(invocation: Invocation, program = createGitFinder()) {
    this.invocation = invocation
    this.program = program
  }

  with(env: Record<string, string>, cwd = this.invocation.cwd): Git {
    return new Git({ cwd, env: { ...this.invocation.env, ...env } }, this.program)
  }

  /** Adds git settings. They are passed in the environment, so that no value shows in a process list. */
  configured(settings: [key: string, value: string][]): Git {
    const first = Number(this.invocation.env.GIT_CONFIG_COUNT ?? 0)
    const env: Record<string, string> = { GIT_CONFIG_COUNT: String(first + settings.length) }
    for (const [index, [key, value]] of settings.entries()) {
      env[`GIT_CONFIG_KEY_${first + index}`] = key
      env[`GIT_CONFIG_VALUE_${first + index}`] = value
    }
    return this.with(env)
  }

  async bytes(args: string[], { input, onOutput }: RunOptions = {}, mayRepeat = !onOutput): Promise<Buffer> {
    const output: Buffer[] = []
    const errors: Buffer[] = []
    const code: number | null = await exec(`"${await this.program()}"`, args, {
      ...this.invocation,
      silent: true,
      ignoreReturnCode: true,
      ...(input !== undefined && { input: Buffer.from(input) }),
      listeners: { stdout: onOutput ?? (chunk => output.push(chunk)), stderr: chunk => errors.push(chunk) },
    })
    // Ctrl-C in a terminal also kills git. The command is run again, so that the review can report what it has found.
    if (code === null && mayRepeat) return this.bytes(args, input === undefined ? {} : { input }, false)
    if (code !== 0) throw new GitError(`git ${args[0]} failed: ${failureLine(Buffer.concat(errors).toString())}`)
    return Buffer.concat(output)
  }

  async text(args: string[], options?: RunOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, '')
  }

  /** Splits the output of a command that was run with `-z`. */
  async fields(args: string[], options?: RunOptions): Promise<string[]> {
    return (await this.bytes(args, options)).toString().split('\0').slice(0, -1)
  }

  /** Like `text`, but returns undefined if git exits with an error. */
  async answer(args: string[]): Promise<string | undefined> {
    return this.text(args).catch((error: unknown) => {
      if (error instanceof GitError) return undefined
      throw error
    })
  }
}

function failureLine(stderr: string): string {
  const lines = stderr.trim().split('\n')
  return lines.find(line => line.startsWith('fatal:')) ?? lines.at(-1) ?? ''
}
