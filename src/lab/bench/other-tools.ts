import { unescape } from 'node:querystring'
import { z } from 'zod'
import { isRecord } from '../../domain/collections.ts'
import { UsageError } from '../../domain/errors.ts'
import type { Severity } from '../../domain/finding.ts'
import { reportSchema } from '../../domain/report.ts'
import type { TextFile } from '../../domain/rule.ts'
import { type CommentFields, lineNumber, sideName, toReviewComment } from './comment.ts'
import { isNamed, type Pull } from './dataset.ts'
import { readJsonFile, validate } from './json-file.ts'
import { type Outcome, outcomeOfReport } from './outcome.ts'
import type { Results } from './results.ts'

const FORMATS = "Give a Plumbline report, OpenCodeReview's JSON, SARIF, or {findings: [{path, startLine, message}]}."
const LIST = 'Give a folder with a file for each pull request, or a list of {pullRequest, findings}.'
const ABSOLUTE = /^(file:|[/\\]|[a-z]:[/\\])/i

const figure = z.number().min(0).optional()
/** A file in any of the formats may add these cost fields at its top level. */
const costs = z.object({
  inputTokens: figure,
  outputTokens: figure,
  cost: figure,
  requests: figure,
  longestChain: figure,
  seconds: figure,
})

type ToolFinding = CommentFields & { severity?: string | null; inline?: boolean }

/** Unless its tool says otherwise, a finding with a line is an inline comment. */
function findingOf({ severity, inline, ...fields }: ToolFinding): Outcome['findings'][number] {
  const comment = toReviewComment(fields)
  return { ...comment, inline: inline ?? comment.startLine > 0, severity: severity ?? undefined }
}

const plainFinding = z
  .object({
    path: z.string(),
    side: sideName,
    startLine: lineNumber,
    endLine: lineNumber,
    message: z.string(),
    severity: z.string().nullish(),
    inline: z.boolean().optional(),
  })
  .transform(given => findingOf({ ...given, text: given.message }))
const plain = z.object({ findings: z.array(plainFinding), incomplete: z.string().optional() })

const openCodeReviewComment = z
  .object({
    path: z.string(),
    content: z.string(),
    start_line: lineNumber,
    end_line: lineNumber,
    severity: z.string().nullish(),
  })
  .transform(({ path, content, start_line, end_line, severity }) =>
    findingOf({ path, startLine: start_line, endLine: end_line, text: content, severity }),
  )
const openCodeReview = z
  .object({
    status: z.string(),
    comments: z.array(openCodeReviewComment).nullish(),
    summary: z.object({ input_tokens: figure, output_tokens: figure }).nullish(),
    manifest: z.object({ input: z.object({ resolved_head: z.string().optional() }).nullish() }).nullish(),
  })
  .refine(({ comments, summary, manifest }) => comments !== undefined || summary || manifest, 'it has no `comments`')
  .transform(({ status, comments, summary, manifest }): Outcome => ({
    incomplete: /partial|fail|error/.test(status) ? `Its status is ${status}.` : undefined,
    head: manifest?.input?.resolved_head || undefined,
    findings: comments ?? [],
    inputTokens: summary?.input_tokens,
    outputTokens: summary?.output_tokens,
  }))

const sarifPlace = z.object({
  artifactLocation: z.object({ uri: z.string() }),
  region: z.object({ startLine: lineNumber, endLine: lineNumber }).optional(),
})
const sarifResult = z
  .object({
    level: z.string().optional(),
    message: z.object({ text: z.string() }),
    locations: z.array(z.object({ physicalLocation: sarifPlace.optional() })).optional(),
  })
  .transform(({ level, message, locations }) => {
    const place = locations?.[0]?.physicalLocation
    const path = unescape(place?.artifactLocation.uri ?? '')
    return findingOf({ path, ...place?.region, text: message.text, severity: level })
  })
const sarifRun = z.object({
  results: z.array(sarifResult).nullish(),
  invocations: z.array(z.object({ executionSuccessful: z.boolean() })).default([]),
})
const sarif = z.object({ runs: z.array(sarifRun) }).transform(({ runs }): Outcome => ({
  incomplete: runs.every(run => run.results && run.invocations.every(one => one.executionSuccessful))
    ? undefined
    : 'Its SARIF file says that the run did not succeed.',
  findings: runs.flatMap(run => run.results ?? []),
}))

/** Tells the formats apart by their top-level fields. */
function schemaFor(json: unknown, minSeverity: Severity): z.ZodType<Outcome> {
  const has = (field: string): boolean => isRecord(json) && field in json
  if (has('runs')) return sarif
  if (has('usage')) return reportSchema.transform(report => outcomeOfReport(report, minSeverity))
  return has('status') && !has('findings') ? openCodeReview : plain
}

function parseOutcome(json: unknown, where: string, minSeverity: Severity): Outcome {
  const outcome: Outcome = validate(schemaFor(json, minSeverity), json, where, FORMATS)
  // An absolute path matches no reference, so the tool would silently score zero.
  const misplaced = outcome.findings.find(({ path }) => ABSOLUTE.test(path))
  if (misplaced)
    throw new UsageError(`${where} names ${misplaced.path}. Make its paths relative to the repository's root.`)
  return { ...outcome, ...validate(costs, json, where, FORMATS) }
}

/** Reads another tool's result for one pull request, in any supported format. */
export function readOutcome(file: TextFile, pull: Pull, minSeverity: Severity): Outcome {
  const outcome = parseOutcome(readJsonFile(z.unknown(), file, FORMATS), file.path, minSeverity)
  if (outcome.head && outcome.head !== pull.target) {
    throw new UsageError(
      `${file.path} is a review of ${outcome.head}, but ${pull.id} ends at ${pull.target}. Review that commit.`,
    )
  }
  return outcome
}

/** Reads one file that lists a tool's results for many pull requests. Entries that are not in `pulls` are ignored. */
export function readOutcomeList(file: TextFile, pulls: Pull[], minSeverity: Severity): Map<Pull, Outcome> {
  const entries = readJsonFile(z.array(z.looseObject({ pullRequest: z.string() })), file, LIST)
  const outcomes = new Map<Pull, Outcome>()
  for (const [index, entry] of entries.entries()) {
    const pull = pulls.find(one => isNamed(one, entry.pullRequest))
    if (pull && outcomes.has(pull))
      throw new UsageError(`${file.path} lists ${pull.id} twice. Put its findings in one entry.`)
    if (pull) outcomes.set(pull, parseOutcome(entry, `${file.path}, entry ${index + 1}`, minSeverity))
  }
  return outcomes
}

/** Stores each tool's findings as a run. Returns false if a tool lacks a complete result for some pull request. */
export function importFindings(
  tools: { name: string; location: string }[],
  results: Results,
  pulls: Pull[],
  read: (location: string) => Map<Pull, Outcome>,
): boolean {
  const runs = tools.map(({ name, location }) => {
    if (pulls.some(pull => results.run(name, pull)?.setup))
      throw new UsageError(
        `${name} is a run that was reviewed here, and --findings would replace it. Choose another name.`,
      )
    const outcomes = read(location)
    if (outcomes.size === 0)
      throw new UsageError(`${location} has none of these pull requests. Name each by its id, such as ${pulls[0]?.id}.`)
    return { name, outcomes }
  })
  for (const { name, outcomes } of runs) {
    for (const pull of pulls) {
      const outcome = outcomes.get(pull)
      if (outcome) results.saveRun(name, pull, outcome)
      else results.removeRun(name, pull)
    }
  }
  return runs.every(
    ({ outcomes }) => outcomes.size === pulls.length && [...outcomes.values()].every(one => !one.incomplete),
  )
}
