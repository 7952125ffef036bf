import { z } from 'zod'
import { ask, idAmong } from '../../agent/ask.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { changedRuns } from '../../context/enclosing.ts'
import { viewAround } from '../../context/finding-view.ts'
import { fileHeading, showPath } from '../../context/numbered-diff.ts'
import { type LineRange, overlaps } from '../../domain/change.ts'
import { byPath } from '../../domain/collections.ts'
import { messageOf } from '../../domain/errors.ts'
import { type Finding, isAtLeast, SEVERITIES } from '../../domain/finding.ts'
import { lineRange } from '../../domain/line-ranges.ts'
import { namesIn } from '../../domain/patterns.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { anchorAt, locatorFor } from '../../findings/anchor.ts'
import { headRange, numberedFinding } from '../../findings/listing.ts'
import type { Locator } from '../../findings/locate.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import { markFixed } from './carry.ts'
import { findPlaces, moveTo } from './relocate.ts'
import { changedNamesOf, namesInCode } from './shared-names.ts'

/** How much code to show: for a changed file, for each finding in an unchanged file, and for each other file. */
const TOKENS = { changedFile: 3000, unchangedFinding: 100, otherFile: 1500 }
/** The token limit for the findings' own files together. The other files get the same amount. */
const SECTION_TOKENS = 8000
const SECTION_SHARE = 0.25
const MAX_OTHER_FILES = 12
const MAX_PLACES = 8
const MAX_BATCH_SIZE = 20

const verdictsSchema = (count: number) =>
  z.object({
    verdicts: z.array(
      z.object({
        id: idAmong(count),
        fixed: z.boolean(),
        line: z.int().min(1).optional().catch(undefined),
        severity: z.enum(SEVERITIES).optional().catch(undefined),
      }),
    ),
  })

type RecheckContext = Pick<
  ReviewContext,
  'model' | 'note' | 'files' | 'head' | 'syntax' | 'isWithheld' | 'contextWindow'
>

interface PushEffects {
  /** The files whose change may have fixed a finding. */
  causes: (finding: Finding) => string[]
  /** True if a file may have changed, in which case the model is shown more of it. */
  hasChanged: (path: string) => boolean
}

interface RecheckResult {
  finding: Finding
  /** The model suggested a lower severity. A recheck sees too little code to decide, so a review must confirm it. */
  seemsMilder?: boolean
}

/** The findings that go in one request to the model, with the code of their files. */
interface Batch {
  findings: Finding[]
  views: string[]
  tokens: number
}

/** Shows the code around the findings, the file's changes, and the lines that use names that the findings mention. */
async function viewFile(
  context: RecheckContext,
  path: string,
  findings: Finding[],
  maxTokens: number,
): Promise<string> {
  const locator = await locatorFor(path, context)
  if (!locator) return `### ${showPath(path)} (no longer exists)`
  const names = findings.flatMap(finding => namesIn(`${finding.title} ${finding.message}`))
  const mentions = locator.lines.flatMap((text, index) => (names.some(name => text.includes(name)) ? [index + 1] : []))
  const changed = context.files.get(path)
  const file = changed ?? { path, oldPath: path, status: 'modified' as const, content: 'text' as const, hunks: [] }
  const own = findings.filter(finding => finding.path === path).map(headRange)
  const distance = (line: number): number => Math.min(...own.map(range => Math.abs(range.startLine - line)), 1e9)
  const sameCode = findings.flatMap(finding => findPlaces(finding, locator).map(place => place.headLine))
  const runs = changedRuns(file.hunks).flatMap(run => [run.startLine, run.endLine])
  const others = [sameCode, runs, mentions].flatMap(lines =>
    lines.sort((a, b) => distance(a) - distance(b)).slice(0, MAX_PLACES),
  )
  const ranges: LineRange[] = [...own, ...others.map(lineRange)]
  const text = await viewAround(file, ranges.length > 0 ? ranges : [lineRange(1)], context, maxTokens)
  return changed
    ? text
    : text.replace(fileHeading(file), () => `### ${showPath(path)} (not changed by the pull request)`)
}

/** Ranks the other files that may hold a fix: first those that the findings rely on, then by the words they share. */
function otherFiles(context: RecheckContext, findings: Finding[], { causes }: PushEffects): string[] {
  const words = namesInCode(findings.map(({ title, message, code }) => `${title}\n${message}\n${code}`).join('\n'))
  const reliedOn = new Set(findings.flatMap(finding => finding.reliesOn ?? []))
  const caused = new Set(findings.flatMap(causes))
  const scored = [...new Set([...caused, ...reliedOn])].map(path => {
    const file = context.files.get(path)
    const names = [...namesInCode(path), ...(file ? changedNamesOf(file) : [])]
    const shared = names.filter(name => words.has(name)).length
    return { path, score: (shared + 1) * (reliedOn.has(path) && caused.has(path) ? 1000 : 1) }
  })
  return scored
    .filter(({ path }) => !context.isWithheld(path))
    .sort((a, b) => b.score - a.score)
    .map(({ path }) => path)
}

/** The line that the model gave decides between identical pieces of code, and locates code that was rewritten. */
function keepOpen(finding: Finding, modelLine: number | undefined, locator: Locator | undefined): Finding {
  const checked = { ...finding, unchecked: undefined }
  if (!locator || finding.code.trim() === '') return checked
  const line = modelLine && locator.lines[modelLine - 1]?.trim() ? modelLine : headRange(finding).startLine
  const range = lineRange(line)
  const places = findPlaces(finding, locator)
  const place = places.find(other => other.side === 'RIGHT' && overlaps(other, range))
  if (place) return moveTo(checked, place, locator)
  if (places.some(other => other.startLine === finding.startLine)) return checked
  return { ...checked, ...anchorAt(locator, { side: 'RIGHT', headLine: line }, range), suggestion: undefined }
}

const sectionTokens = (context: RecheckContext): number =>
  Math.min(SECTION_TOKENS, context.contextWindow * SECTION_SHARE)

async function recheckBatch(
  context: RecheckContext,
  { findings, views }: Batch,
  effects: PushEffects,
): Promise<RecheckResult[]> {
  const own = new Set(findings.map(({ path }) => path))
  const shown = otherFiles(context, findings, effects).slice(0, MAX_OTHER_FILES)
  const others = shown.filter(path => !own.has(path))
  const maxTokens = Math.min(TOKENS.otherFile, sectionTokens(context) / others.length)
  const otherViews = await Promise.all(others.map(path => viewFile(context, path, findings, maxTokens)))
  const described = findings.map(
    (finding, index) =>
      `${numberedFinding(finding, index)}\nSeverity: ${finding.severity}\n${section('code_then', finding.code)}`,
  )
  const question = paragraphs(
    section('findings', described.join('\n')),
    section('code_now', paragraphs(...views, ...otherViews)),
  )
  const system = prompt('recheck', { severities: prompt('severities') })
  const { verdicts } = await ask(context.model, system, question, verdictsSchema(findings.length)).catch(
    (error: unknown) => {
      context.note(`Some earlier findings could not be checked again, so they stay open. ${messageOf(error)}`)
      return { verdicts: [] }
    },
  )
  return Promise.all(
    findings.map(async (finding, index) => {
      const [verdict, ...more] = verdicts.filter(({ id }) => id === index + 1)
      const locator = await locatorFor(finding.path, context)
      // The next run needs these files too, to ask again or to notice that a fix in one of them was undone.
      const reliesOn = [...new Set([...(finding.reliesOn ?? []), ...shown])].filter(path => path !== finding.path)
      if (!verdict || more.some(({ fixed }) => fixed !== verdict.fixed)) return { finding: { ...finding, reliesOn } }
      if (!verdict.fixed) {
        const { severity = finding.severity } = verdict
        const seemsMilder = !isAtLeast(severity, finding.severity)
        const updated = seemsMilder ? finding : { ...finding, severity }
        return { finding: keepOpen(updated, verdict.line, locator), seemsMilder }
      }
      const isCodeThere = !!locator && (finding.code.trim() === '' || findPlaces(finding, locator).length > 0)
      return { finding: markFixed({ ...finding, reliesOn: isCodeThere ? reliesOn : undefined }) }
    }),
  )
}

async function batchesOf(context: RecheckContext, findings: Finding[], effects: PushEffects): Promise<Batch[]> {
  const batches: Batch[] = []
  for (const [path, all] of byPath(findings)) {
    for (let start = 0; start < all.length; start += MAX_BATCH_SIZE) {
      const chunk = all.slice(start, start + MAX_BATCH_SIZE)
      const isChanged = effects.hasChanged(path) || !context.files.has(path)
      const wanted = isChanged ? TOKENS.changedFile : TOKENS.unchangedFinding * chunk.length
      const text = await viewFile(context, path, chunk, Math.min(wanted, sectionTokens(context)))
      const [last, tokens] = [batches.at(-1), estimateTokens(text)]
      const fits =
        last && last.findings.length + chunk.length <= MAX_BATCH_SIZE && last.tokens + tokens <= sectionTokens(context)
      if (fits) {
        last.findings.push(...chunk)
        last.views.push(text)
        last.tokens += tokens
      } else batches.push({ findings: chunk, views: [text], tokens })
    }
  }
  return batches
}

/** Asks the model if the `unchecked` findings are fixed. Without an answer, a finding stays open until the next run. */
export async function recheck(
  context: RecheckContext,
  findings: Finding[],
  effects: PushEffects,
): Promise<RecheckResult[]> {
  const unchecked = findings.filter(finding => finding.unchecked)
  const batches = await batchesOf(context, unchecked, effects)
  const checked = await Promise.all(batches.map(batch => recheckBatch(context, batch, effects)))
  return [...findings.filter(finding => !finding.unchecked).map(finding => ({ finding })), ...checked.flat()]
}
