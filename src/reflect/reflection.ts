import { z } from 'zod'
import { ask, idAmong } from '../agent/ask.ts'
import { paragraphs, prompt, section } from '../agent/prompt.ts'
import { numberedDiff } from '../context/numbered-diff.ts'
import type { FilePart } from '../domain/bundle.ts'
import { type Hunk, overlaps } from '../domain/change.ts'
import { byPath } from '../domain/collections.ts'
import type { Finding } from '../domain/finding.ts'
import type { Model } from '../domain/model.ts'
import { headRange, numberedFinding } from '../findings/listing.ts'
import type { Pass } from '../review/pass.ts'

const LINES_AROUND = 2

interface ReflectionOptions {
  /** Whether to check every finding, or only those that will be posted inline. */
  findings: 'all' | 'inline'
  /** Whether to show the bundle's whole diff, or only the lines around the findings. */
  diff: 'whole' | 'nearby'
}

const answerFor = (count: number) =>
  z.object({ remove: z.array(z.object({ id: idAmong(count), reason: z.string().catch('') })) })

function linesNear(hunks: Hunk[], findings: Finding[]): Hunk[] {
  const isNear = (line: number): boolean =>
    findings.some(finding => overlaps(headRange(finding), { startLine: line, endLine: line }, LINES_AROUND))
  return hunks
    .map(hunk => ({ lines: hunk.lines.filter(line => isNear(line.newLine)) }))
    .filter(hunk => hunk.lines.length > 0)
}

/** Asks which findings the diff contradicts, and gives each with the reason. */
export async function reflect(
  model: Model,
  findings: Finding[],
  parts: FilePart[],
  diff: ReflectionOptions['diff'],
): Promise<Map<Finding | undefined, string>> {
  const inFile = byPath(findings)
  const diffs = parts.flatMap(({ file, hunks }) => {
    const shown = diff === 'whole' ? hunks : linesNear(hunks, inFile.get(file.path) ?? [])
    return shown.length > 0 ? [numberedDiff(file, shown, undefined, { whole: diff === 'nearby' })] : []
  })
  if (diffs.length === 0) return new Map()
  const question = paragraphs(
    section('diff', diffs.join('\n')),
    section('findings', findings.map(numberedFinding).join('\n')),
  )
  const { remove } = await ask(model, prompt('reflect'), question, answerFor(findings.length))
  return new Map(remove.map(({ id, reason }) => [findings[id - 1], `Removed on reflection: ${reason}`]))
}

/** A fresh conversation that sees only the diff and the findings, never the reviewer's look-ups. It can only remove. */
export const reflection = (options: ReflectionOptions): Pass => ({
  name: 'reflection',
  label: 'Reflection',
  select: (findings, job) => findings.filter(finding => options.findings === 'all' || job.isShownInline(finding)),
  run: async ({ model }, { bundle }, findings) => ({
    removed: await reflect(model, findings, bundle.parts, options.diff),
  }),
})
