import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'

export const GIT_ENV = {
  PATH: process.env.PATH,
  // Nothing can be written under it, so no test reaches the user's own cache.
  XDG_CACHE_HOME: '/dev/null',
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
}

/** Git would otherwise start a second process after each commit, merge or fetch, and wait for the disk. */
export const FAST_GIT = ['-c', 'maintenance.auto=false', '-c', 'core.fsync=none']

/** `null` deletes a file. */
export type Files = Record<string, string | Buffer | null>

/** A real git repository on branch `main`. */
export class TestRepo {
  readonly dir: string
  readonly #env: NodeJS.ProcessEnv

  constructor(dir: string, env: NodeJS.ProcessEnv = {}) {
    this.dir = dir
    this.#env = { ...GIT_ENV, ...env }
    fs.mkdirSync(dir, { recursive: true })
    if (!fs.existsSync(path.join(dir, '.git'))) this.#init()
  }

  /** Without the sample hooks, which are most of a new repository's files. */
  #init() {
    this.git('init', '-q', '--template=', '-b', 'main')
    for (const folder of ['hooks', 'info']) fs.mkdirSync(path.join(this.dir, '.git', folder))
  }

  git(...args: string[]) {
    return this.#run('git', [...FAST_GIT, ...args])
  }

  /** Runs several git commands. A shell starts each much sooner than a test worker, whose memory is large. */
  script(commands: string, ...args: string[]) {
    return this.#run('sh', ['-ec', `git() { command git ${FAST_GIT.join(' ')} "$@"; }; ${commands}`, 'sh', ...args])
  }

  #run(program: string, args: string[]) {
    const options = { cwd: this.dir, env: this.#env, stdio: 'pipe', maxBuffer: 2 ** 30 } as const
    return execFileSync(program, args, options).toString().replace(/\n$/, '')
  }

  /** A branch's commit. Reading its file spares a process. */
  tip(branch: string) {
    const file = path.join(this.dir, '.git', 'refs', 'heads', branch)
    return fs.existsSync(file) ? fs.readFileSync(file, 'utf8').trim() : this.git('rev-parse', `refs/heads/${branch}`)
  }

  write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      const file = path.join(this.dir, name)
      fs.mkdirSync(path.dirname(file), { recursive: true })
      if (content === null) fs.rmSync(file, { force: true })
      else fs.writeFileSync(file, content)
    }
  }

  commit(files: Files, message = 'Change files') {
    this.write(files)
    this.script('git add -A -f; git commit -q --allow-empty -m "$1"', message)
    const head = path.join(this.dir, '.git', 'HEAD')
    const branch = /^ref: refs\/heads\/(?!\.)(.+)/.exec(fs.existsSync(head) ? fs.readFileSync(head, 'utf8') : '')?.[1]
    return branch ? this.tip(branch) : this.git('rev-parse', 'HEAD')
  }
}
