import { z } from 'zod'
import { defineTool } from '../../agent/tool.ts'
import { showPath } from '../../context/numbered-diff.ts'
import { globProblem, pathMatcher } from '../../domain/globs.ts'
import { capped, type LookupTool, maxListBytes, pathQueries, pathQuery } from './shared.ts'

const MAX_PATHS = 100

export const fileFind: LookupTool = context =>
  defineTool(
    'file_find',
    'List paths that contain a text or match a glob.',
    z.object({ query: pathQuery }),
    async input => {
      const wanted = pathQueries.parse(input.query)
      const matchesGlob = pathMatcher(wanted)
      const fragments = wanted.map(text => text.replace(/^\.?\//, '').toLowerCase())
      const found = (await context.head.paths()).filter(
        path => fragments.some(fragment => path.toLowerCase().includes(fragment)) || matchesGlob(path),
      )
      const problem = found.length === 0 && wanted.map(globProblem).find(Boolean)
      if (problem) return { text: `Error: the query ${problem}.`, refused: true }
      return {
        text:
          capped(
            found.map(showPath),
            MAX_PATHS,
            maxListBytes(context),
            shown => `${found.length - shown} more; narrow the query`,
          ) || 'No path contains that text, or matches it as a glob from the root.',
      }
    },
  )
