import { z } from 'zod'
import { ask, idAmong } from '../agent/ask.ts'
import { paragraphs, prompt, section } from '../agent/prompt.ts'
import { numberedDiff } from '../context/numbered-diff.ts'
import type { FilePart } from '../domain/bundle.ts'
import { type Hunk, overlaps } from '../domain/change.ts'
import { byPath } from '../domain/collections.ts'
import type { Finding } from '../domain/finding.ts'
import type { Model } from '../domain/model.ts'
import type { Filtered } from '../findings/duplicates.ts'
import { headRange, listed, without } from '../findings/listing.ts'

const LINES_AROUND = 2

const answerFor = (count: number) =>
  z.object({ remove: z.array(z.object({ id: idAmong(count), reason: z.string().catch('') })) })

function linesNear(hunks: Hunk[], findings: Finding[]): Hunk[] {
  const isNear = (line: number): boolean =>
    findings.some(finding => overlaps(headRange(finding), { startLine: line, endLine: line }, LINES_AROUND))
  return hunks
    .map(hunk => ({ lines: hunk.lines.filter(line => isNear(line.newLine)) }))
    .filter(hunk => hunk.lines.length > 0)
}

export interface Reflection {
  parts: FilePart[]
  wholeDiff: boolean
}

/** A fresh conversation that sees only the diff and the findings. It can only remove. */
export async function reflect(model: Model, findings: Finding[], { parts, wholeDiff }: Reflection): Promise<Filtered> {
  const onPath = byPath(findings)
  const diffs = parts.flatMap(({ file, hunks }) => {
    const shown = wholeDiff ? hunks : linesNear(hunks, onPath.get(file.path) ?? [])
    return shown.length > 0 ? [numberedDiff(file, shown, undefined, { whole: !wholeDiff })] : []
  })
  if (findings.length === 0 || diffs.length === 0) return { kept: findings, dropped: [] }
  const question = paragraphs(section('diff', diffs.join('\n')), section('findings', findings.map(listed).join('\n')))
  const { remove } = await ask(model, prompt('reflect'), question, answerFor(findings.length))
  return without(
    findings,
    new Map(remove.map(({ id, reason }) => [findings[id - 1], `Removed on reflection: ${reason}`])),
  )
}
