import { z } from 'zod'
import { UsageError } from '../../../domain/errors.ts'
import type { FileStore } from '../../../domain/file-store.ts'
import { digest } from '../../../domain/fingerprint.ts'
import { CATEGORIES, NO_CHOICE } from '../../../review/readers/revagent.ts'
import { readJsonFile, versionSchema } from '../json-file.ts'
import { BAD_FILE_ADVICE } from '../results.ts'

const VERSION = 1
const FOLDER = 'hunks'

const answerSchema = z.object({
  version: versionSchema(VERSION),
  /** A digest of the models, prompts and examples that produced the answer. */
  setup: z.string(),
  code: z.string(),
  candidates: z.array(z.object({ category: z.enum(CATEGORIES), comment: z.string() })),
  /** Absent when the critic's reply held no verdict. */
  chosen: z.enum([...CATEGORIES, NO_CHOICE]).optional(),
})
export type Answer = Omit<z.infer<typeof answerSchema>, 'version'>

const fileOf = (run: string, code: string): string => `${FOLDER}/${run}/${digest(code)}.json`

/** Stores each run's answers, in one file per hunk. */
export class Answers {
  readonly #store: FileStore

  constructor(store: FileStore) {
    this.#store = store
  }

  runNames(): string[] {
    return this.#store.list(FOLDER).filter(name => !name.startsWith('.'))
  }

  read(run: string, code: string): Answer | undefined {
    return this.#answerIn(fileOf(run, code))
  }

  /** The hunks that the run has not answered yet. Throws if its stored answers were made with another setup. */
  unanswered(run: string, setup: string, hunks: string[]): string[] {
    const [first] = this.#store.list(`${FOLDER}/${run}`).filter(name => name.endsWith('.json'))
    const answer = first && this.#answerIn(`${FOLDER}/${run}/${first}`)
    if (answer && answer.setup !== setup)
      throw new UsageError(`The run ${run} was made with other models, prompts or examples. Choose another --name.`)
    return [...new Set(hunks)].filter(code => !this.read(run, code))
  }

  save(run: string, answer: Answer): void {
    this.#store.write(fileOf(run, answer.code), `${JSON.stringify({ version: VERSION, ...answer }, null, 2)}\n`)
  }

  #answerIn(name: string): Answer | undefined {
    const file = this.#store.read(name)
    return file && readJsonFile(answerSchema, file, BAD_FILE_ADVICE)
  }
}
