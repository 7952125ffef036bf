import { posix } from 'node:path'
import { paragraphs } from '../agent/prompt.ts'
import type { Finding } from '../domain/finding.ts'
import type { ForgeMarkup } from '../domain/forge.ts'
import { creditName } from '../domain/lead.ts'
import { codeBlock, codeSpan, sanitizeInline, sanitizeMarkdown, suggestionBlock } from './sanitize.ts'
import { capitalised, clip } from './text.ts'

/** With the limits on a title and a message, these keep a comment under 40,000 characters. */
const MAX_FIX_LENGTH = 18_000
const MAX_RULE_LENGTH = 300

export const renderTitle = (finding: Finding): string => sanitizeInline(clip(finding.title, 300)) || 'Untitled finding'

function renderSuggestion(finding: Finding, markup: ForgeMarkup | undefined): string | undefined {
  const { suggestion, side } = finding
  const info = markup?.suggestionInfo(finding)
  // No forge can apply a suggestion to removed lines.
  if (suggestion === undefined || side === 'LEFT' || !info) return undefined
  const block = suggestionBlock(suggestion.replaceAll('\r\n', '\n'), info)
  return block && block.length <= MAX_FIX_LENGTH ? block : undefined
}

function renderFixAsCode({ suggestion, sketch, path, side }: Finding): string {
  if (suggestion === '' && side === 'RIGHT') return 'Possible fix: delete these lines.'
  const code = suggestion || sketch
  if (!code?.trim()) return ''
  const block = codeBlock(code, posix.extname(path).slice(1))
  return block.length <= MAX_FIX_LENGTH
    ? `Possible fix:\n\n${block}`
    : 'The proposed fix is too long to show here. It is in the JSON report.'
}

const renderExplanation = ({ title, message, rule, linter }: Finding): string =>
  paragraphs(
    message !== title && sanitizeMarkdown(message),
    rule && `Rule: ${codeSpan(clip(rule, MAX_RULE_LENGTH))}`,
    linter && `Flagged by ${codeSpan(creditName(linter))}`,
  )

/** Renders everything below a finding's title, for places where a fix cannot be applied with a click. */
export const renderDetails = (finding: Finding): string =>
  paragraphs(renderExplanation(finding), renderFixAsCode(finding))

/** The body of an inline comment, without its marker. Without `markup`, a fix is shown as plain code. */
export function renderComment(finding: Finding, markup?: ForgeMarkup): string {
  const heading = `**${renderTitle(finding)}**\n${capitalised(finding.severity)} severity · ${finding.lens}`
  if (finding.state === 'fixed') return paragraphs('**Fixed** by a later change.', heading, renderExplanation(finding))
  return paragraphs(heading, renderExplanation(finding), renderSuggestion(finding, markup) ?? renderFixAsCode(finding))
}
