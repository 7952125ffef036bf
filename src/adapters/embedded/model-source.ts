import { closeSync, openSync, readSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { messageOf, UsageError } from '../../domain/errors.ts'

export interface HubModel {
  repository: string
  /** The quantisation, in upper case, such as `Q4_K_M`. */
  quant?: string | undefined
}

/** A file, or repositories in order of preference. */
export type ModelSource = { file: string } | { hub: HubModel[] }

/** The second model is a fallback for networks whose hub or mirror refuses the first. */
const DEFAULT_MODELS: HubModel[] = [
  { repository: 'Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF' },
  { repository: 'ibm-granite/granite-3.3-2b-instruct' },
]
const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?::(\w[\w-]*))?$/
const VALID_NAMES_HINT = 'Write `local`, `local:OWNER/NAME[:QUANT]` or `local:FILE.gguf`.'

function readMagicBytes(file: string): string {
  const start = Buffer.alloc(4)
  const descriptor = openSync(file, 'r')
  try {
    readSync(descriptor, start)
    return start.toString()
  } finally {
    closeSync(descriptor)
  }
}

function checkGgufFile(given: string): string {
  // No shell expands a tilde after `local:`.
  const file = path.resolve(given.replace(/^~(?=[/\\])/, () => os.homedir()))
  try {
    if (readMagicBytes(file) === 'GGUF') return file
  } catch (error) {
    throw new UsageError(`The model file ${given} could not be read (${messageOf(error)}). ${VALID_NAMES_HINT}`)
  }
  throw new UsageError(`${given} is not a GGUF file. Download it again, or name its repository: \`local:OWNER/NAME\`.`)
}

/** Parses `local`, `local:OWNER/NAME[:QUANT]` or `local:FILE.gguf`, without using the network. */
export function parseModelName(name: string): ModelSource {
  if (!name.includes(':')) return { hub: DEFAULT_MODELS }
  const given = name.slice(name.indexOf(':') + 1).trim()
  if (given === '') throw new UsageError(`Nothing follows \`local:\`. ${VALID_NAMES_HINT}`)
  const [, repository, quant] = HUB_NAME.exec(given.replace(/^(https:\/\/)?(huggingface|hf)\.co\//i, '')) ?? []
  if (!repository || /\.gguf$/i.test(given)) return { file: checkGgufFile(given) }
  return { hub: [{ repository, quant: quant?.toUpperCase() }] }
}
