// Turns the linters' results on changed lines into leads that a model may see.
import { type ChangedFile, changedLines, type DiffLine, type Hunk, type LineRange } from '../../domain/change.ts'
import { chunksOf, getOrCreate } from '../../domain/collections.ts'
import { digest, normaliseCode } from '../../domain/fingerprint.ts'
import { type Lead, type LinterResult, type LinterResults, unusedResultsNote } from '../../domain/lead.ts'
import type { Repository, Revisions } from '../../domain/repository.ts'
import { hasMask, type SecretScanner } from '../../domain/secrets.ts'
import { clip, formatNumber, oneLine } from '../../report/text.ts'
import { findSecrets, maskedValues, maskProse, maskValues } from '../../secrets/masking.ts'
import { PathResolver } from './paths.ts'

const MAX_LEADS_PER_FILE = 20
const MAX_MESSAGE_LENGTH = 300
const MAX_NAME_LENGTH = 120
/** Text is cut to this before it is masked, far enough past what is shown that no secret is shown in half. */
const SCANNED_LENGTH = 2000
/** The files of a batch are read by one git process. */
const BATCH_SIZE = 100
const ID_LENGTH = 8
const LEVELS = ['error', 'warning', 'note', 'none']

export interface LeadSources {
  repository: Repository
  revisions: Revisions
  scan: SecretScanner
  linterResults?: LinterResults | undefined
}

/** A result with the changed lines that it may mean. */
interface Placed {
  result: LinterResult
  lines: [DiffLine, ...DiffLine[]]
}

/** Gives the results in the files under review. `paths` are all those of the repository. */
function resultsByPath(
  { runs, root, notes: readingNotes }: LinterResults,
  paths: string[],
  underReview: Set<string>,
  isWithheld: (path: string) => boolean,
): { byPath: Map<string, LinterResult[]>; notes: string[] } {
  const notes = [...readingNotes]
  const resolver = new PathResolver(paths, root)
  const byPath = new Map<string, LinterResult[]>()
  for (const run of runs) {
    if (run.hasFailed) notes.push(`\`${run.file}\` says that its linter failed, so some results may be missing.`)
    const resolved = [...resolver.resolve(run)]
    if (resolved.length > 0 && resolved.every(([, files]) => files.length === 0))
      notes.push(unusedResultsNote(run.file, 'names no file of this repository.'))
    const wanted = new Map(
      resolved.filter(([, files]) => files.some(path => underReview.has(path)) && !files.some(isWithheld)),
    )
    if ([...wanted.values()].some(files => files.length > 1)) {
      notes.push(
        `Some paths in \`${run.file}\` fit several files, so their results were checked in each. Save it in a folder with its sub-project's path.`,
      )
    }
    for (const result of run.results)
      for (const path of wanted.get(result.path) ?? [])
        if (underReview.has(path)) getOrCreate(byPath, path, () => []).push(result)
  }
  return { byPath, notes }
}

/** The position of the first item that passes the test, in a list where all later items pass it too. */
function firstWhere<Item>(items: Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (passes(items[middle] as Item)) high = middle
    else low = middle + 1
  }
  return low
}

/**
 * Keeps the results on added lines. `fromMerge` leads from the merge commit to the head. SARIF seldom says which of
 * the two was linted, so a result counts if either numbering puts it on an added line.
 */
function onAddedLines(results: LinterResult[], file: ChangedFile, fromMerge: Hunk[]): Placed[] {
  const added = changedLines(file.hunks).filter(line => line.kind === 'added')
  const inMerge = fromMerge.flatMap(hunk => hunk.lines).filter(line => line.kind !== 'added')
  const inHead = (number: number): number => {
    const position = firstWhere(inMerge, line => line.oldLine > number)
    const near = inMerge[position - 1]
    return near ? near.newLine + number - near.oldLine : number
  }
  const firstAdded = ({ startLine, endLine }: LineRange): DiffLine[] => {
    const line = added[firstWhere(added, ({ newLine }) => newLine >= startLine)]
    return line && line.newLine <= endLine ? [line] : []
  }
  return results.flatMap(result => {
    const ifMerged = { startLine: inHead(result.startLine), endLine: inHead(result.endLine) }
    const [first, ...others] = new Set([result, ifMerged].flatMap(firstAdded))
    return first ? { result, lines: [first, ...others] } : []
  })
}

/** Takes one result of each rule in turn, errors first, so that a noisy rule cannot crowd out the others. */
function byPriority(placed: Placed[]): Placed[] {
  const counts = new Map<string, number>()
  return placed
    .map(entry => {
      const { tool, rule, level } = entry.result
      const turn = counts.get(`${tool} ${rule}`) ?? 0
      counts.set(`${tool} ${rule}`, turn + 1)
      return { entry, rank: turn * LEVELS.length + Math.max(LEVELS.indexOf(level), 0) }
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry)
}

/** A message can quote a secret without the code around it that gives it away, so the file's own are masked too. */
async function maskedLeads(path: string, placed: Placed[], code: string, scan: SecretScanner): Promise<Lead[]> {
  const scanned = await findSecrets(path, code, scan)
  const values = maskedValues(scanned)
  const texts = placed
    .flatMap(({ result }) => [result.tool, result.rule, result.message])
    .map(text => oneLine(maskValues(text.slice(0, SCANNED_LENGTH), values)))
  const masked = (await maskProse('linter', texts.join('\n'), scan)).split('\n')
  const ids = new Set<string>()
  return placed.map(({ result, lines }, index) => {
    const [tool = '', rule = '', message = ''] = masked.slice(index * 3, index * 3 + 3)
    const [line, other] = lines
    // A message about a secret may quote a part of it, which no scan would find.
    const isAboutSecret =
      lines.some(({ text }) => hasMask(text)) ||
      scanned.secrets.some(secret => secret.line >= result.startLine && secret.line <= result.endLine)
    let id = digest([path, tool, rule, message, lines.map(({ text }) => normaliseCode(text))], ID_LENGTH)
    while (ids.has(id)) id = digest(id, ID_LENGTH)
    ids.add(id)
    return {
      id,
      tool: clip(tool, MAX_NAME_LENGTH),
      rule: clip(rule, MAX_NAME_LENGTH),
      message: isAboutSecret ? '' : clip(message, MAX_MESSAGE_LENGTH),
      path,
      line: line.newLine,
      otherLine: other?.newLine,
    }
  })
}

/** The leads of each of `files`, which are those under review, the most promising first. */
export async function findLeads(
  sources: LeadSources,
  files: ChangedFile[],
  { isWithheld, onlyReviews }: { isWithheld: (path: string) => boolean; onlyReviews?: true | undefined },
): Promise<{ leads: Map<string, Lead[]>; notes: string[] }> {
  const { repository, revisions, linterResults, scan } = sources
  const leads = new Map<string, Lead[]>()
  if (!linterResults) return { leads, notes: [] }
  if (onlyReviews) return { leads, notes: ['This effort and model do not use `linter-results`.'] }

  const head = repository.snapshot(revisions.head)
  const underReview = new Set(files.map(({ path }) => path))
  const { byPath, notes } = resultsByPath(linterResults, await head.paths(), underReview, isWithheld)
  const linted = files.filter(({ path }) => byPath.has(path))
  const fromMerge = await hunksFromMerge(sources, new Set(byPath.keys()))
  let leftOut = 0
  async function addLeadsOf(file: ChangedFile): Promise<void> {
    const { path } = file
    const placed = byPriority(onAddedLines(byPath.get(path) ?? [], file, fromMerge.get(path) ?? []))
    if (placed.length === 0) return
    leftOut += Math.max(placed.length - MAX_LEADS_PER_FILE, 0)
    const code = (await head.read(path)) ?? ''
    leads.set(path, await maskedLeads(path, placed.slice(0, MAX_LEADS_PER_FILE), code, scan))
  }
  for (const batch of chunksOf(linted, BATCH_SIZE)) await Promise.all(batch.map(addLeadsOf))
  if (leftOut > 0) {
    notes.push(
      `The reviewer is shown at most ${MAX_LEADS_PER_FILE} linter results for a file, which left out ${formatNumber(leftOut)}.`,
    )
  }
  return { leads, notes }
}

async function hunksFromMerge(
  { repository, revisions: { head }, linterResults }: LeadSources,
  paths: Set<string>,
): Promise<Map<string, Hunk[]>> {
  const merge = linterResults?.mergeCommit
  if (!merge || paths.size === 0) return new Map()
  const differing = (await repository.changedFiles(merge, head)).filter(({ path }) => paths.has(path))
  return new Map((await repository.withHunks(merge, head, differing)).map(file => [file.path, file.hunks]))
}
