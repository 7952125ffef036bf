import fs from 'node:fs'
import path from 'node:path'
import { CATEGORIES } from '../../../src/review/readers/revagent.ts'

const TOPICS = ['socket', 'ledger', 'window', 'parser', 'cursor', 'bucket', 'kernel', 'matrix']

/** Each category has one row on each topic. */
export const ROWS = CATEGORIES.flatMap(category =>
  TOPICS.map(topic => ({
    code: `+${topic}.${category}()`,
    comment: `Mind the ${category} of the ${topic}.`,
    category,
  })),
)

export const jsonLines = (rows: object[]) => rows.map(row => `${JSON.stringify(row)}\n`).join('')

export const readLines = (...parts: string[]) =>
  fs
    .readFileSync(path.join(...parts), 'utf8')
    .trim()
    .split('\n')
    .map(line => JSON.parse(line))

/** Puts a shell script where the Python environment has a program. */
export function installTool(folder: string, name: string, script: string) {
  fs.mkdirSync(path.join(folder, 'bin'), { recursive: true })
  fs.writeFileSync(path.join(folder, 'bin', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
}

export const modelsByRole = [...CATEGORIES, 'critic'].map(modelRole => `${modelRole}=${modelRole}`).join(',')
