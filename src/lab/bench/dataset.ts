import { z } from 'zod'
import type { Intent } from '../../domain/change.ts'
import { isRecord } from '../../domain/collections.ts'
import { UsageError } from '../../domain/errors.ts'
import type { TextFile } from '../../domain/rule.ts'
import { lineNumber, type ReviewComment, sideName, toReviewComment } from './comment.ts'
import { readJsonFile, validate } from './json-file.ts'

const FORMAT = "A dataset is a JSON list of pull requests in AACR-Bench's format."
const CHANGE_URL =
  /^(https?:\/\/[^/@\s]+)\/((?:\w[\w.-]*\/)*?[\w-][\w.-]*)\/((?!\.\.?\/|-\/)[\w.-]+)\/((?:-\/)?(?:(?:pull|merge_requests)\/\d+|commit\/[\da-f]{7,64}))(?:[/?#].*)?$/i
const SHORT_ID = 10
const DEFECT_CATEGORY = /defect|bug|secur|vulnerab/i

export interface Reference extends ReviewComment {
  category: string
  isDefect: boolean
}

export interface Pull {
  /** Has the form `name-number` or `name-commit`, and is also the name of the pull request's result files. */
  id: string
  url: string
  origin: { serverUrl: string; owner: string; name: string }
  /** A commit of the base branch. The change starts at its merge base with `target`. */
  source: string
  target: string
  language: string
  /** Absent when the dataset has no title or description. */
  intent: Intent | undefined
  /** In milliseconds. */
  createdAt: number | undefined
  references: Reference[]
}

const COMMIT = 'expected a full commit id'
export const commitId = z
  .string(COMMIT)
  .trim()
  .toLowerCase()
  .regex(/^[\da-f]{40}([\da-f]{24})?$/, COMMIT)

export const isChangeUrl = (url: string): boolean => CHANGE_URL.test(url)

const URL_EXPECTED = 'expected a URL like https://github.com/owner/name/pull/1'
const entrySchema = z
  .object({
    githubPrUrl: z.string().trim().regex(CHANGE_URL, URL_EXPECTED).optional(),
    /** The name of a clone that has no remote, in place of the URL. */
    repository: z
      .string()
      .regex(/^[\w-][\w.-]*$/, "expected the name of the clone's folder")
      .optional(),
    /** The pull request's number, for a repository that has no URL. */
    number: z.int().min(0).optional(),
    source_commit: commitId,
    target_commit: commitId,
    project_main_language: z.string().nullish(),
    title: z.string().nullish(),
    description: z.string().nullish(),
    createdAt: z.union([z.iso.datetime({ offset: true }), z.iso.date()], 'expected a date like 2025-03-14').nullish(),
    comments: z.array(
      z.object({
        note: z.string().trim().min(1, 'expected the text of the comment'),
        path: z.string(),
        side: sideName,
        from_line: lineNumber,
        to_line: lineNumber,
        category: z.string().nullish(),
      }),
    ),
  })
  .refine(entry => entry.githubPrUrl ?? entry.repository, { path: ['githubPrUrl'], error: URL_EXPECTED })

function pullOf(entry: z.output<typeof entrySchema>): Pull {
  const [, serverUrl = '', owner = '', name = entry.repository ?? '', page] =
    CHANGE_URL.exec(entry.githubPrUrl ?? '') ?? []
  const id = `${name}-${(page?.split('/').at(-1) ?? entry.number?.toString() ?? entry.target_commit).slice(0, SHORT_ID)}`
  const { title, description, createdAt } = entry
  return {
    id,
    url: page ? `${serverUrl}/${owner}/${name}/${page}` : id,
    origin: { serverUrl, owner, name },
    source: entry.source_commit,
    target: entry.target_commit,
    language: entry.project_main_language?.trim() || 'unknown',
    intent: title || description ? { title: title ?? '', description: description ?? '' } : undefined,
    createdAt: createdAt ? Date.parse(createdAt) : undefined,
    references: entry.comments.map(({ path, side, from_line, to_line, note, category }) => ({
      ...toReviewComment({ path, side, startLine: from_line, endLine: to_line, text: note }),
      category: category ?? '',
      isDefect: DEFECT_CATEGORY.test(category ?? ''),
    })),
  }
}

function repeatedIds(pulls: Pull[]): Set<string> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()]
  for (const id of pulls.map(pull => pull.id.toLowerCase())) (seen.has(id) ? repeated : seen).add(id)
  return repeated
}

export function readDataset(file: TextFile): Pull[] {
  const list = z.array(z.unknown()).min(1, 'the list is empty')
  const pulls = readJsonFile(list, file, FORMAT).map((entry, index) => {
    const url = isRecord(entry) && typeof entry.githubPrUrl === 'string' ? ` (${entry.githubPrUrl})` : ''
    const where = `${file.path}, entry ${index + 1}${url}`
    return pullOf(validate(entrySchema, entry, where, 'Correct or remove the entry.'))
  })
  const shared = repeatedIds(pulls)
  const named = pulls.map(pull =>
    shared.has(pull.id.toLowerCase()) ? { ...pull, id: `${pull.id}-${pull.target.slice(0, 7)}` } : pull,
  )
  const [twice] = repeatedIds(named)
  if (twice) throw new UsageError(`${file.path} lists ${twice} twice. Put its comments in one entry.`)
  return named
}

export const isNamed = (pull: Pull, name: string): boolean =>
  [pull.id, pull.url].some(own => own.toLowerCase() === name.toLowerCase().replace(/\/$/, ''))

/** Applies `--only`. An exact id or URL wins over partial matches, so `name-12` does not select `name-123`. */
export function selectPulls<One extends Pull>(pulls: One[], only: string[]): One[] {
  const chosen = only.flatMap(text => {
    const exact = pulls.filter(pull => isNamed(pull, text))
    const partly = pulls.filter(pull => `${pull.id}\n${pull.url}`.toLowerCase().includes(text.toLowerCase()))
    if (exact.length + partly.length === 0)
      throw new UsageError(`--only "${text}" is in no pull request's id or URL. Give an id such as ${pulls[0]?.id}.`)
    return exact.length > 0 ? exact : partly
  })
  return only.length === 0 ? pulls : pulls.filter(pull => chosen.includes(pull))
}
