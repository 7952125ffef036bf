// The parts of the summary that are for the human reviewer: the guide, and the requirements that are not met.
import { type Requirement, unmetRequirements } from '../domain/overview.ts'
import type { Report } from '../domain/report.ts'
import { collapsedSection, type Item, itemsOf, type Section } from './fit.ts'
import { codeSpan, sanitizeInline } from './sanitize.ts'
import { formatNumber, pluralize } from './text.ts'

/** Every changed file is in it once. Those that the model left out come last. */
export function guideSection({ overview, files }: Report, rank: number): Section {
  if (!overview?.guide) return { items: [] }
  const changed = new Set(files.map(file => file.path))
  const unplaced = new Set(changed)
  const placed = overview.guide.groups.map(group => ({
    ...group,
    paths: group.paths.filter(path => unplaced.delete(path)),
  }))
  const groups = [...placed, { title: 'Other files', about: '', paths: [...unplaced] }].filter(
    ({ paths }) => paths.length > 0,
  )
  const focus = overview.guide.focus
    .filter(({ path }) => changed.has(path))
    .map(({ path, why }) => `- ${codeSpan(path)} · ${sanitizeInline(why)}`)

  const fileItems = groups.flatMap(({ title, about, paths }, number) =>
    paths.map((path, index): Item => {
      const heading = (): string =>
        `${number + 1}. **${sanitizeInline(title) || 'Files'}**${about && ` · ${sanitizeInline(about)}`}\n`
      return { rank, render: () => `${index === 0 ? heading() : ''}    - ${codeSpan(path)}` }
    }),
  )
  const opening = focus.length > 0 ? [`Look hardest at:\n\n${focus.join('\n')}\n\nRead in this order:\n`] : []
  const size = `${pluralize(files.length, 'file')} in ${pluralize(groups.length, 'group')}`
  return collapsedSection('Guide for reviewers', [...itemsOf(opening, rank, String), ...fileItems], size)
}

/** One line for one unmet requirement, folded for more, and nothing for none. */
export function requirementsSection({ overview }: Report, rank: number): Section {
  const unmet = unmetRequirements(overview)
  const describe = ({ text, reason }: Requirement): string =>
    [text, reason].filter(Boolean).map(sanitizeInline).join(' · ')
  if (unmet.length === 1)
    return {
      items: itemsOf(
        unmet,
        rank,
        requirement => `**Required by a linked issue, but not met:** ${describe(requirement)}`,
      ),
    }
  return collapsedSection(
    'Requirements of linked issues that are not met',
    itemsOf(unmet, rank, requirement => `- ${describe(requirement)}`),
    `${formatNumber(unmet.length)} of ${formatNumber(overview?.requirements?.length ?? 0)}`,
  )
}
