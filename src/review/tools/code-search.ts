import { z } from 'zod'
import { defineTool } from '../../agent/tool.ts'
import { clipLine, showPath } from '../../context/numbered-diff.ts'
import { pathMatcher } from '../../domain/globs.ts'
import { toValidPattern } from '../../domain/patterns.ts'
import type { SearchMatch, Snapshot } from '../../domain/repository.ts'
import { capped, type LookupTool, maxListBytes, pathQueries } from './shared.ts'

const MAX_MATCHES = 100
const MAX_MATCH_LENGTH = 200

const matchLines = (matches: SearchMatch[]): string[] =>
  matches.map(({ path, line, text }, index) => {
    const heading = matches[index - 1]?.path === path ? '' : `${showPath(path)}\n`
    return `${heading}${line} ${clipLine(text.trim(), MAX_MATCH_LENGTH)}`
  })

/** What a model may have meant: the regular expression, plain text such as `total(items)`, or grep's `a\|b`. */
export const readingsOf = (pattern: string): string[] => [
  ...new Set([
    toValidPattern(pattern),
    pattern.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'),
    toValidPattern(pattern.replaceAll('\\|', '|')),
  ]),
]

async function filtersWithoutFiles(head: Snapshot, filters: string[]): Promise<string[]> {
  const all = filters.length > 0 ? await head.paths() : []
  return filters.filter(filter => !all.some(pathMatcher([filter])))
}

export const codeSearch: LookupTool = context =>
  defineTool(
    'code_search',
    'Search by case-sensitive regular expression, optionally in some folders or globs.',
    z.object({ pattern: z.string(), paths: pathQueries.optional() }),
    async ({ pattern, paths = [] }) => {
      // The model takes "No match" to mean that the code does not exist, so a filter that matches no file is an error.
      const unmatched = await filtersWithoutFiles(context.head, paths)
      const skipped = `no readable file matches ${clipLine(JSON.stringify(unmatched), MAX_MATCH_LENGTH)} in \`paths\``
      if (unmatched.length > 0 && unmatched.length === paths.length)
        return { text: `Error: ${skipped}, so nothing was searched. Give a list of folders or globs from the root.` }
      const note = unmatched.length > 0 ? `\n[Note: ${skipped}]` : ''
      for (const reading of readingsOf(pattern)) {
        const { matches, truncated } = await context.head.search({ pattern: reading, paths, limit: MAX_MATCHES })
        const lines = [...matchLines(matches), ...(truncated ? [''] : [])]
        const text = capped(
          lines,
          matches.length,
          maxListBytes(context),
          () => 'there are more matches; narrow the search',
        )
        if (text) return { text: text + note }
      }
      const isValid = toValidPattern(pattern) === pattern
      return {
        text:
          (isValid ? 'No match.' : 'Error: that is no valid regular expression, and as plain text it is nowhere.') +
          note,
      }
    },
  )
