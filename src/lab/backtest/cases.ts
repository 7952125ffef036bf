import { z } from 'zod'
import { UsageError } from '../../domain/errors.ts'
import type { TextFile } from '../../domain/rule.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import { maskMessage } from '../../secrets/history-gate.ts'
import { commitId, type Pull, readDataset } from '../bench/dataset.ts'
import { readJsonFile } from '../bench/json-file.ts'
import type { Link } from './links.ts'
import { subjectOf } from './messages.ts'

const SHORT_ID = 10

/** The fields that a backtest adds to a dataset's entry. All other fields are kept as they are. */
export const entrySchema = z.looseObject({
  fix_commit: commitId.optional(),
  fix_subject: z.string().optional(),
  date: z.string().optional(),
  evidence: z.string().optional(),
  diff_tokens: z.number().optional(),
})
export type Entry = z.output<typeof entrySchema>

/** A change that a later fix points to. Once the link is confirmed, its references describe the bug. */
export interface Case extends Pull {
  entry: Entry
}

export const isConfirmed = (one: Case): boolean => one.references.length > 0

export function readCases(file: TextFile): Case[] {
  const pulls = readDataset(file)
  const entries = readJsonFile(z.array(entrySchema), file, 'Correct or remove the entry.')
  const cases = pulls.map((pull, index) => ({ ...pull, entry: entries[index] ?? {} }))
  const empty = cases.find(one => !isConfirmed(one) && !one.entry.fix_commit)
  if (empty) throw new UsageError(`${file.path} has no bug for ${empty.id}. Give it a \`fix_commit\` or a comment.`)
  return cases
}

export const casesOf = (entries: Entry[]): Case[] => readCases({ path: 'The history', text: JSON.stringify(entries) })

/** The subject is printed and stored. `values` are the secrets in the fix's files. */
export async function withMaskedSubject(one: Case, scan: SecretScanner, values: string[] = []): Promise<Case> {
  const { fix_subject: subject } = one.entry
  return subject
    ? { ...one, entry: { ...one.entry, fix_subject: await maskMessage(subject, false, values, scan) } }
    : one
}

/** `url` is the repository's web address, if it has one. */
export function entryOf({ fix, change, evidence, base, diffTokens }: Link, name: string, url?: string): Entry {
  const { number, target, landedAt } = change
  const page = number
    ? `${number.startsWith('!') ? '-/merge_requests' : 'pull'}/${number.slice(1)}`
    : `commit/${target.id.slice(0, SHORT_ID)}`
  return {
    ...(url
      ? { githubPrUrl: `${url}/${page}` }
      : { repository: name, ...(number && { number: Number(number.slice(1)) }) }),
    source_commit: base,
    target_commit: target.id,
    fix_commit: fix.id,
    fix_subject: subjectOf(fix.message),
    date: new Date(landedAt).toISOString().slice(0, 10),
    createdAt: new Date(Math.min(target.authoredAt, landedAt)).toISOString(),
    evidence,
    diff_tokens: diffTokens,
    comments: [],
  }
}
