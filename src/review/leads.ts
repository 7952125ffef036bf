// Shows a reviewer the linters' leads in its bundle.
import { prompt, section } from '../agent/prompt.ts'
import { showPath } from '../context/numbered-diff.ts'
import type { Bundle } from '../domain/bundle.ts'
import { addedLineNumbers } from '../domain/change.ts'
import { creditName, type Lead } from '../domain/lead.ts'
import type { ReviewContext } from './review-context.ts'

const MAX_LEADS = 60
/** A small window allows fewer: one lead for this many of its tokens. */
const WINDOW_PER_LEAD = 1000

/** The leads on a bundle's lines. Files take turns, so that each keeps its most promising ones. */
export function leadsOf({ parts }: Bundle, context: ReviewContext): Lead[] {
  const { change, contextWindow } = context
  const ranked = parts.flatMap(({ file, hunks }) => {
    const ofFile = change.leads?.get(file.path) ?? []
    const added = addedLineNumbers(ofFile.length > 0 ? hunks : [])
    return ofFile
      .filter(({ line, otherLine = line }) => added.has(line) || added.has(otherLine))
      .map((lead, turn) => ({ lead, turn }))
  })
  const leads = [...new Set(ranked.sort((a, b) => a.turn - b.turn).map(({ lead }) => lead))]
  const limit = Math.min(MAX_LEADS, Math.floor(contextWindow / WINDOW_PER_LEAD))
  if (leads.length > limit)
    context.note(`The reviewer is shown at most ${limit} linter results for a group of files, which left some out.`)
  return leads.slice(0, limit)
}

export function leadsSection(leads: Lead[]): string {
  if (leads.length === 0) return ''
  const lines = leads.map(({ id, path, line, otherLine, tool, rule, message }) => {
    const place = `${showPath(path)}:${line}${otherLine ? ` (or ${otherLine})` : ''}`
    return `${id} ${place} ${creditName({ tool, rule })}${message && `: ${message}`}`
  })
  return `${section('linter_warnings', lines.join('\n'))}\n${prompt('leads')}`
}
