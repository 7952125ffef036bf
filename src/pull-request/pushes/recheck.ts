import { z } from 'zod'
import { ask, idAmong } from '../../agent/ask.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { lineRange } from '../../context/candidate.ts'
import { changedRuns } from '../../context/enclosing.ts'
import { viewAround } from '../../context/finding-view.ts'
import { fileHeading, showPath } from '../../context/numbered-diff.ts'
import { type LineRange, overlaps } from '../../domain/change.ts'
import { byPath } from '../../domain/collections.ts'
import { messageOf } from '../../domain/errors.ts'
import { type Finding, isAtLeast, SEVERITIES } from '../../domain/finding.ts'
import { namesIn } from '../../domain/patterns.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { anchorAt, locatorFor } from '../../findings/anchor.ts'
import { headRange, listed } from '../../findings/listing.ts'
import type { Locator } from '../../findings/locate.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import { asFixed } from './carry.ts'
import { placedAt, placesOf } from './relocate.ts'
import { changedNamesOf, namesInCode } from './shared-names.ts'

/** Tokens of code: for a file that has changed, for a finding in one that has not, and for each other file. */
const TOKENS = { changedFile: 3000, unchangedFinding: 100, otherFile: 1500 }
/** For the findings' own files together, and as much again for the other files. */
const SECTION_TOKENS = 8000
const SECTION_SHARE = 0.25
const MAX_OTHER_FILES = 12
const MAX_PLACES = 8
const FINDINGS_A_QUESTION = 20

const answerFor = (count: number) =>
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

export interface Changes {
  /** The files whose change may have fixed a finding. */
  causes: (finding: Finding) => string[]
  /** Whether a file may read differently now, so that more of it must be shown. */
  hasChanged: (path: string) => boolean
}

export interface Checked {
  finding: Finding
  /** The check sees too little to lower a severity, so that is left to a review. */
  seemsMilder?: boolean
}

/** The findings of one question, and the code of their files. */
interface Batch {
  findings: Finding[]
  views: string[]
  tokens: number
}

/** The code around the findings, around the file's changes, and around the lines that use the names they speak of. */
async function view(context: ReviewContext, path: string, findings: Finding[], maxTokens: number): Promise<string> {
  const locator = await locatorFor(path, context)
  if (!locator) return `### ${showPath(path)} (no longer exists)`
  const names = findings.flatMap(finding => namesIn(`${finding.title} ${finding.message}`))
  const mentions = locator.lines.flatMap((text, index) => (names.some(name => text.includes(name)) ? [index + 1] : []))
  const changed = context.files.get(path)
  const file = changed ?? { path, oldPath: path, status: 'modified' as const, content: 'text' as const, hunks: [] }
  const own = findings.filter(finding => finding.path === path).map(headRange)
  const nearness = (line: number): number => Math.min(...own.map(range => Math.abs(range.startLine - line)), 1e9)
  const twins = findings.flatMap(finding => placesOf(finding, locator).map(place => place.headLine))
  const runs = changedRuns(file.hunks).flatMap(run => [run.startLine, run.endLine])
  const others = [twins, runs, mentions].flatMap(lines =>
    lines.sort((a, b) => nearness(a) - nearness(b)).slice(0, MAX_PLACES),
  )
  const ranges: LineRange[] = [...own, ...others.map(lineRange)]
  const text = await viewAround(file, ranges.length > 0 ? ranges : [lineRange(1)], context, maxTokens)
  return changed
    ? text
    : text.replace(fileHeading(file), () => `### ${showPath(path)} (not changed by the pull request)`)
}

/** The other files in which a fix may lie: those that the findings relied on, then those that share most words. */
function otherFiles(context: ReviewContext, findings: Finding[], { causes }: Changes): string[] {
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
    .filter(({ path }) => !context.isClosed(path))
    .sort((a, b) => b.score - a.score)
    .map(({ path }) => path)
}

/** The model's line picks between equal pieces of code, and says where rewritten code has gone. */
function stillOpen(finding: Finding, named: number | undefined, locator: Locator | undefined): Finding {
  const checked = { ...finding, unchecked: undefined }
  if (!locator || finding.code.trim() === '') return checked
  const line = named && locator.lines[named - 1]?.trim() ? named : headRange(finding).startLine
  const range = lineRange(line)
  const places = placesOf(finding, locator)
  const place = places.find(other => other.side === 'RIGHT' && overlaps(other, range))
  if (place) return placedAt(checked, place, locator)
  if (places.some(other => other.startLine === finding.startLine)) return checked
  return { ...checked, ...anchorAt(locator, { side: 'RIGHT', headLine: line }, range), suggestion: undefined }
}

const sectionTokens = (context: ReviewContext): number =>
  Math.min(SECTION_TOKENS, context.contextWindow * SECTION_SHARE)

async function recheckBatch(context: ReviewContext, { findings, views }: Batch, changes: Changes): Promise<Checked[]> {
  const own = new Set(findings.map(({ path }) => path))
  const shown = otherFiles(context, findings, changes).slice(0, MAX_OTHER_FILES)
  const others = shown.filter(path => !own.has(path))
  const maxTokens = Math.min(TOKENS.otherFile, sectionTokens(context) / others.length)
  const otherViews = await Promise.all(others.map(path => view(context, path, findings, maxTokens)))
  const described = findings.map(
    (finding, index) =>
      `${listed(finding, index)}\nSeverity: ${finding.severity}\n${section('code_then', finding.code)}`,
  )
  const question = paragraphs(
    section('findings', described.join('\n')),
    section('code_now', paragraphs(...views, ...otherViews)),
  )
  const system = prompt('recheck', { severities: prompt('severities') })
  const { verdicts } = await ask(context.model, system, question, answerFor(findings.length)).catch(
    (error: unknown) => {
      context.note(`Some earlier findings could not be checked again, so they stay open. ${messageOf(error)}`)
      return { verdicts: [] }
    },
  )
  return Promise.all(
    findings.map(async (finding, index) => {
      const [verdict, ...more] = verdicts.filter(({ id }) => id === index + 1)
      const locator = await locatorFor(finding.path, context)
      // The next run must see these files too: to ask again, or to notice that a fix in one of them was undone.
      const reliesOn = [...new Set([...(finding.reliesOn ?? []), ...shown])].filter(path => path !== finding.path)
      if (!verdict || more.some(({ fixed }) => fixed !== verdict.fixed)) return { finding: { ...finding, reliesOn } }
      if (!verdict.fixed) {
        const { severity = finding.severity } = verdict
        const seemsMilder = !isAtLeast(severity, finding.severity)
        return {
          finding: stillOpen(seemsMilder ? finding : { ...finding, severity }, verdict.line, locator),
          seemsMilder,
        }
      }
      const isCodeThere = !!locator && (finding.code.trim() === '' || placesOf(finding, locator).length > 0)
      return { finding: asFixed({ ...finding, reliesOn: isCodeThere ? reliesOn : undefined }) }
    }),
  )
}

async function batchesOf(context: ReviewContext, findings: Finding[], changes: Changes): Promise<Batch[]> {
  const batches: Batch[] = []
  for (const [path, all] of byPath(findings)) {
    for (let start = 0; start < all.length; start += FINDINGS_A_QUESTION) {
      const some = all.slice(start, start + FINDINGS_A_QUESTION)
      const isChanged = changes.hasChanged(path) || !context.files.has(path)
      const wanted = isChanged ? TOKENS.changedFile : TOKENS.unchangedFinding * some.length
      const text = await view(context, path, some, Math.min(wanted, sectionTokens(context)))
      const [last, tokens] = [batches.at(-1), estimateTokens(text)]
      const fits =
        last &&
        last.findings.length + some.length <= FINDINGS_A_QUESTION &&
        last.tokens + tokens <= sectionTokens(context)
      if (fits)
        Object.assign(last, {
          findings: [...last.findings, ...some],
          views: [...last.views, text],
          tokens: last.tokens + tokens,
        })
      else batches.push({ findings: some, views: [text], tokens })
    }
  }
  return batches
}

/** Asks whether `unchecked` findings are fixed. One that gets no answer stays open, and is asked about in the next run. */
export async function recheck(context: ReviewContext, findings: Finding[], changes: Changes): Promise<Checked[]> {
  const batches = await batchesOf(
    context,
    findings.filter(finding => finding.unchecked),
    changes,
  )
  const checked = await Promise.all(batches.map(batch => recheckBatch(context, batch, changes)))
  return [...findings.filter(finding => !finding.unchecked).map(finding => ({ finding })), ...checked.flat()]
}
