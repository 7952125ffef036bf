import { z } from 'zod'
import type { FileStore } from '../../domain/file-store.ts'
import type { Pull } from './dataset.ts'
import { readJsonFile, validate, versionSchema } from './json-file.ts'
import { outcomeSchema } from './outcome.ts'
import { repliesSchema } from './recording.ts'

const VERSION = 1
export const BAD_FILE_ADVICE = 'Delete the file to have it made again, or choose another --out.'

const storedSchema = z.looseObject({ version: versionSchema(VERSION), commits: z.array(z.string()) })
const runSchema = outcomeSchema.extend({
  /** Digests of everything that can change the result (see `setupDigests`). Absent for another tool's findings. */
  setup: z.record(z.string(), z.string()).optional(),
  /** Shown beside the scores. Absent for another tool's findings, and in older files. */
  model: z.string().optional(),
  effort: z.string().optional(),
  replies: repliesSchema.optional(),
})
export type StoredRun = z.infer<typeof runSchema>

export const LABELS = ['defect', 'minor', 'noise', 'false'] as const
const labelSchema = z.object({ label: z.enum(LABELS), issue: z.string(), reason: z.string(), finding: z.string() })
export type Label = z.infer<typeof labelSchema>

export const CATCH_VERDICTS = ['caught', 'near', 'no'] as const
export type CatchVerdict = (typeof CATCH_VERDICTS)[number]

interface Entries {
  catch: CatchVerdict
  judge: boolean
  audit: Label
}
type Kinds = keyof Entries
/** The steps of `bench` that grade findings. */
export type GradingStep = 'judge' | 'audit'
const ENTRIES: { [Kind in Kinds]: z.ZodType<Entries[Kind]> } = {
  judge: z.boolean(),
  audit: labelSchema,
  catch: z.enum(CATCH_VERDICTS),
}

/** All verdicts or labels that one model gave under one prompt for one pull request. */
interface GradeSet<Entry> {
  model: string
  prompt: string
  entries: Record<string, Entry>
}

const commitsOf = ({ source, target }: Pull): string[] => [source, target]

/** Stores one file per run and pull request, so that several processes can share a results folder. */
export class Results {
  readonly #store: FileStore

  constructor(store: FileStore) {
    this.#store = store
  }

  runNames(): string[] {
    return this.#store.list('runs').filter(name => !name.startsWith('.'))
  }

  run(name: string, pull: Pull): StoredRun | undefined {
    return this.#read(`runs/${name}`, pull, runSchema)
  }

  /** The stored runs among `names`, by name. */
  runs(names: string[], pull: Pull): Map<string, StoredRun> {
    const stored = names.map(name => [name, this.run(name, pull)] as const)
    return new Map(stored.flatMap(([name, run]) => (run ? [[name, run]] : [])))
  }

  /** Whether the stored run came from another tool's findings, and not from a review made here. */
  isImported(name: string, pull: Pull): boolean {
    const run = this.run(name, pull)
    return run !== undefined && !run.setup
  }

  saveRun(name: string, pull: Pull, run: StoredRun): void {
    this.#write(`runs/${name}`, pull, run)
  }

  removeRun(name: string, pull: Pull): void {
    this.#store.remove(`runs/${name}/${pull.id}.json`)
  }

  /** The stored grade sets, most recently used first. Only the first is scored. */
  grades<Kind extends Kinds>(kind: Kind, pull: Pull): GradeSet<Entries[Kind]>[] {
    const gradeSet = z.object({ model: z.string(), prompt: z.string(), entries: z.record(z.string(), ENTRIES[kind]) })
    return this.#read(kind, pull, z.object({ ledgers: z.array(gradeSet) }))?.ledgers ?? []
  }

  /** Passes `extend` the stored grades of this model and prompt, and saves what it adds, even if it then fails. */
  async updateGrades<Kind extends Kinds>(
    kind: Kind,
    pull: Pull,
    { model, prompt }: Omit<GradeSet<never>, 'entries'>,
    extend: (entries: Record<string, Entries[Kind]>) => Promise<void>,
  ): Promise<void> {
    const isOwn = (gradeSet: GradeSet<unknown>): boolean => gradeSet.model === model && gradeSet.prompt === prompt
    const entries = this.grades(kind, pull).find(isOwn)?.entries ?? {}
    await extend(entries).finally(() => {
      if (Object.keys(entries).length === 0) return
      const others = this.grades(kind, pull).filter(gradeSet => !isOwn(gradeSet))
      this.#write(kind, pull, { ledgers: [{ model, prompt, entries }, ...others] })
    })
  }

  /** Ignores a file that was stored for other commits of the pull request. */
  #read<Value>(folder: string, pull: Pull, schema: z.ZodType<Value>): Value | undefined {
    const file = this.#store.read(`${folder}/${pull.id}.json`)
    if (!file) return undefined
    const stored = readJsonFile(storedSchema, file, BAD_FILE_ADVICE)
    if (stored.commits.join() !== commitsOf(pull).join()) return undefined
    return validate(schema, stored, file.path, BAD_FILE_ADVICE)
  }

  #write(folder: string, pull: Pull, content: object): void {
    const text = JSON.stringify({ version: VERSION, url: pull.url, commits: commitsOf(pull), ...content }, null, 2)
    this.#store.write(`${folder}/${pull.id}.json`, `${text}\n`)
  }
}
