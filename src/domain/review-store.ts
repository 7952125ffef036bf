import type { z } from 'zod'

/** Keeps the results of local reviews between runs. Anything in it may be gone by the next run. */
export interface ReviewStore {
  /** The names that start with `prefix`, the latest written first. */
  list(prefix: string): string[]
  /** Undefined for a value that is missing, damaged or of another form. */
  read<Value>(name: string, schema: z.ZodType<Value>): Value | undefined
  /** Replaces the value whole, or throws. */
  write(name: string, value: unknown): void
}
