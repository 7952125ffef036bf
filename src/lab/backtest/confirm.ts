import { z } from 'zod'
import { ask } from '../../agent/ask.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { limitedModel } from '../../app/limited-model.ts'
import { type Plan, planReview } from '../../app/plan-review.ts'
import { resolveSettings } from '../../config/settings.ts'
import { fileHeading, numberedDiff } from '../../context/numbered-diff.ts'
import type { ChangedFile } from '../../domain/change.ts'
import type { FileStore } from '../../domain/file-store.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { clip, oneLine } from '../../report/text.ts'
import { readJsonFile, versionSchema } from '../bench/json-file.ts'
import type { Grader } from '../bench/judge.ts'
import { BAD_FILE_ADVICE } from '../bench/results.ts'
import type { OpenPull } from '../bench/review.ts'
import { type Case, casesOf, type Entry, entrySchema } from './cases.ts'

const VERSION = 1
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
  verdict: z.enum(['confirmed', ...REJECTIONS]),
  reason: z.string(),
  entry: entrySchema,
})
export type Confirmation = z.output<typeof confirmationSchema>

/** Both ends of a link, each with its whole commit messages as its description. */
export interface OpenLink {
  change: OpenPull
  fix: OpenPull
  close(): void
}

/** One file for each link, so that several processes can share the folder. */
export class Confirmations {
  readonly #store: FileStore

  constructor(store: FileStore) {
    this.#store = store
  }

  /** Ignores an answer that was stored for other commits. */
  of({ id, entry }: Case): Confirmation | undefined {
    const stored = this.#read(`${id}.json`)
    const isSame = ['source_commit', 'target_commit', 'fix_commit'].every(key => stored?.entry[key] === entry[key])
    return isSame ? stored : undefined
  }

  /** The case with its note, if it has been confirmed. */
  confirmed(one: Case): Case | undefined {
    if (one.references.length > 0) return one
    const stored = this.of(one)
    const [noted] = stored?.verdict === 'confirmed' ? casesOf([stored.entry]) : []
    return noted && { ...noted, id: one.id }
  }

  save({ id }: Case, confirmation: Confirmation): void {
    this.#write(`${FOLDER}/${id}.json`, confirmation)
  }

  /** Writes every bug that is confirmed in this folder as a dataset. Returns false if there is none. */
  writeDataset(): boolean {
    const names = this.#store.list(FOLDER).filter(name => name.endsWith('.json'))
    const all = names.flatMap(name => this.#read(name) ?? [])
    const entries = all.filter(({ verdict }) => verdict === 'confirmed').map(({ entry }) => entry)
    if (entries.length > 0) this.#write(CASES_FILE, entries)
    return entries.length > 0
  }

  #read(name: string): Confirmation | undefined {
    const file = this.#store.read(`${FOLDER}/${name}`)
    return file && readJsonFile(confirmationSchema, file, BAD_FILE_ADVICE)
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
  const planOf = (opened: OpenPull): Promise<Plan> =>
    planReview({ ...opened, externalRules }, resolveSettings(settings, { exclude: opened.settingsFile.exclude }))
  const plans = { change: await planOf(link.change), fix: await planOf(link.fix) }
  // A file that was withheld at either time stays withheld in both diffs.
  const isOpen = (path: string): boolean => !plans.change.isWithheld(path) && !plans.fix.isWithheld(path)
  const filesOf = (end: keyof typeof plans): ChangedFile[] =>
    plans[end].files.flatMap(({ file, skipped }) => (!skipped && isOpen(file.path) && isOpen(file.oldPath) ? file : []))
  const show = (end: keyof typeof plans, other: keyof typeof plans): string => {
    const budget = Math.min(SHOWN[end].tokens, settings['context-window'] * SHOWN[end].share)
    return paragraphs(
      section(`${end}_message`, clip(plans[end].change.intent.description, MAX_MESSAGE_LENGTH)),
      section(`${end}_diff`, boundedDiff(filesOf(end), filesOf(other), budget) || '[no file can be shown]'),
    )
  }
  const { model } = limitedModel(grader.model, settings, signal)
  const question = paragraphs(show('change', 'fix'), show('fix', 'change'))
  const { verdict, reason, note, path, ...lines } = await ask(model, prompt('backtest/confirm'), question, answerSchema)
  // The judge goes by the note, so a wrong place is dropped and the case is kept.
  const isPlaced = filesOf('change').some(file => file.path === path)
  const comment = { path: '', ...(isPlaced && { path, ...lines }), side: 'right', category: 'Code Defect', note }
  const noted: Entry = verdict === 'confirmed' ? { ...entry, comments: [comment] } : entry
  return { version: VERSION, model: settings.model ?? '', verdict, reason, entry: noted }
}
