import { z } from 'zod'
import { ask } from '../../agent/ask.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { limitedModel } from '../../app/limited-model.ts'
import { fileHeading, numberedDiff } from '../../context/numbered-diff.ts'
import type { ChangedFile } from '../../domain/change.ts'
import type { FileStore } from '../../domain/file-store.ts'
import { digest } from '../../domain/fingerprint.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { clip, oneLine } from '../../report/text.ts'
import { readJsonFile, versionSchema } from '../bench/json-file.ts'
import type { Grader } from '../bench/judge.ts'
import { BAD_FILE_ADVICE } from '../bench/results.ts'
import { type Case, casesOf, type Entry, entrySchema } from './cases.ts'
import { type OpenLink, viewLink } from './link-view.ts'

const VERSION = 1
const PROMPT = 'backtest/confirm'
const FOLDER = 'confirm'
export const CASES_FILE = 'cases.json'
/** The most tokens of each diff that are shown, and the most of the model's window that each may take. */
export const SHOWN = { change: { tokens: 25_000, share: 0.45 }, fix: { tokens: 8000, share: 0.2 } }
const MAX_MESSAGE_LENGTH = 5000

const REJECTIONS = ['no-bug', 'older', 'third-party', 'unclear'] as const
const answerSchema = z
  .object({
    reason: z.string(),
    verdict: z.enum(['confirmed', ...REJECTIONS]),
    note: z.string().nullish(),
    path: z.string().nullish(),
    from_line: z.int().min(0).nullish(),
    to_line: z.int().min(0).nullish(),
  })
  .refine(({ verdict, note }) => verdict !== 'confirmed' || oneLine(note ?? '') !== '')

const confirmationSchema = z.object({
  version: versionSchema(VERSION),
  model: z.string(),
  /** A digest of the prompt. Older files lack it. */
  prompt: z.string().optional(),
  verdict: z.enum(['confirmed', ...REJECTIONS]),
  reason: z.string(),
  entry: entrySchema,
})
export type Confirmation = z.output<typeof confirmationSchema>

/** The answer that was used last counts. Those of other models and prompts are kept beside it. */
const fileSchema = confirmationSchema.extend({ others: z.array(confirmationSchema).default([]) })

const isBy = (model: string | undefined, answer: Confirmation): boolean =>
  answer.model === (model ?? '') && answer.prompt === digest(prompt(PROMPT))

/** One file for each link, so that several processes can share the folder. */
export class Confirmations {
  readonly #store: FileStore

  constructor(store: FileStore) {
    this.#store = store
  }

  /** The answer that counts. */
  of(one: Case): Confirmation | undefined {
    return this.#answers(one)[0]
  }

  /** The answer that this model gave under today's prompt. */
  by(model: string | undefined, one: Case): Confirmation | undefined {
    return this.#answers(one).find(answer => isBy(model, answer))
  }

  /** The case with its note, if it has been confirmed. */
  confirmed(one: Case): Case | undefined {
    if (one.references.length > 0) return one
    const stored = this.of(one)
    const [noted] = stored?.verdict === 'confirmed' ? casesOf([{ ...one.entry, comments: stored.entry.comments }]) : []
    return noted && { ...noted, id: one.id }
  }

  save(one: Case, answer: Confirmation): void {
    const others = this.#answers(one).filter(other => other.prompt !== undefined && !isBy(answer.model, other))
    this.#write(`${FOLDER}/${one.id}.json`, { ...answer, others })
  }

  /** Writes every bug that is confirmed in this folder as a dataset. Returns false if there is none. */
  writeDataset(): boolean {
    const names = this.#store.list(FOLDER).filter(name => name.endsWith('.json'))
    // An older file may hold the same change under another id.
    const oldestFirst = names
      .flatMap(name => this.#read(name) ?? [])
      .sort((a, b) => Number(!!a.prompt) - Number(!!b.prompt))
    const all = [...new Map(oldestFirst.map(answer => [answer.entry.target_commit, answer])).values()]
    const entries = all.filter(({ verdict }) => verdict === 'confirmed').map(({ entry }) => entry)
    if (entries.length > 0) this.#write(CASES_FILE, entries)
    return entries.length > 0
  }

  /** Ignores answers that were stored for other commits. */
  #answers({ id, entry }: Case): Confirmation[] {
    const stored = this.#read(`${id}.json`)
    const isSame = ['source_commit', 'target_commit', 'fix_commit'].every(key => stored?.entry[key] === entry[key])
    if (!stored || !isSame) return []
    const { others, ...last } = stored
    return [last, ...others]
  }

  #read(name: string): z.output<typeof fileSchema> | undefined {
    const file = this.#store.read(`${FOLDER}/${name}`)
    return file && readJsonFile(fileSchema, file, BAD_FILE_ADVICE)
  }

  #write(name: string, value: unknown): void {
    this.#store.write(name, `${JSON.stringify(value, null, 2)}\n`)
  }
}

/** Shows the files that both diffs touch first. A file that does not fit is cut or only named, and the text says so. */
function boundedDiff(files: ChangedFile[], others: ChangedFile[], budget: number): string {
  const isShared = (file: ChangedFile): number => Number(others.some(other => other.path === file.path))
  let left = budget
  const parts = files
    .toSorted((a, b) => isShared(b) - isShared(a))
    .map(file => {
      if (left <= 0) return `${fileHeading(file)}\n[not shown]`
      const text = numberedDiff(file, file.hunks)
      const share = left / estimateTokens(text)
      left -= estimateTokens(text)
      return share >= 1 ? text : `${text.slice(0, text.length * share)}\n[the rest is not shown]`
    })
  return paragraphs(...parts)
}

/** Asks whether the fix repairs a bug that the change brought in, and has the model describe that bug. */
export async function confirmLink(grader: Grader, { entry }: Case, link: OpenLink): Promise<Confirmation> {
  const { settings, externalRules, signal } = grader
  const ends = await viewLink(link, settings, externalRules)
  const show = (end: keyof typeof ends, other: keyof typeof ends): string => {
    const budget = Math.min(SHOWN[end].tokens, settings['context-window'] * SHOWN[end].share)
    return paragraphs(
      section(`${end}_message`, clip(ends[end].message, MAX_MESSAGE_LENGTH)),
      section(`${end}_diff`, boundedDiff(ends[end].files, ends[other].files, budget) || '[no file can be shown]'),
    )
  }
  const { model } = limitedModel(grader.model, settings, signal)
  const question = paragraphs(show('change', 'fix'), show('fix', 'change'))
  const { verdict, reason, note, path, ...lines } = await ask(model, prompt(PROMPT), question, answerSchema)
  // The judge goes by the note, so a wrong place is dropped and the case is kept.
  const isPlaced = ends.change.files.some(file => file.path === path)
  const comment = { path: '', ...(isPlaced && { path, ...lines }), side: 'right', category: 'Code Defect', note }
  const noted: Entry = verdict === 'confirmed' ? { ...entry, comments: [comment] } : entry
  return {
    version: VERSION,
    model: settings.model ?? '',
    prompt: digest(prompt(PROMPT)),
    verdict,
    reason,
    entry: noted,
  }
}
