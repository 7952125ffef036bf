import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { PROMPTS_FOLDER } from '../assets.ts'
import { digest } from '../domain/fingerprint.ts'

let loaded: Map<string, string> | undefined

const templates = (): Map<string, string> =>
  (loaded ??= new Map(
    readdirSync(PROMPTS_FOLDER, { recursive: true, encoding: 'utf8' })
      .filter(name => name.endsWith('.md'))
      .map(name => name.replaceAll(path.sep, '/'))
      .sort()
      .map(name => [name.slice(0, -'.md'.length), readFileSync(path.join(PROMPTS_FOLDER, name), 'utf8').trim()]),
  ))

/** Fills `{{name}}` in one pass, so that a value is never read as a template. */
export function prompt(name: string, values: Record<string, string> = {}): string {
  const template = templates().get(name)
  if (template === undefined) throw new Error(`There is no prompt named ${name}`)
  return template
    .replace(/\{\{(\w+)\}\}/g, (_, key: string) => {
      const value = values[key]
      if (value === undefined) throw new Error(`The prompt ${name} needs a value for ${key}`)
      return value
    })
    .trim()
}

/** Changes whenever a prompt changes. Prompts in subfolders are left out, since no review uses them. */
export const promptsDigest = (): string => digest([...templates()].filter(([name]) => !name.includes('/')))

/** Wraps data in tags to set it apart from instructions. Empty data gives no section. */
export const section = (tag: string, text: string): string =>
  text.trim() === '' ? '' : `<${tag}>\n${text.replaceAll(`</${tag}>`, `<\\/${tag}>`)}\n</${tag}>`

export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n')
export const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ')
