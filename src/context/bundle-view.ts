import type { Bundle } from '../domain/bundle.ts'
import { isTestPath } from '../domain/paths.ts'
import type { Candidate, LoadedPart } from './candidates.ts'
import { counterpartHunks } from './counterparts.ts'
import { changedRuns, enclosingExcerpts, fileExcerpts, plainWindows } from './enclosing.ts'
import { fieldUses } from './field-uses.ts'
import { type BundleView, fitToBudget } from './fit.ts'
import { languageOf } from './languages.ts'
import { unchangedLockfiles } from './lockfiles.ts'
import { oldPathMentions } from './old-paths.ts'
import { remainingUses } from './remaining-uses.ts'
import { loadFile } from './source-file.ts'
import type { ContextSources } from './sources.ts'
import { CONTEXT_FLOOR_TOKENS, CONTEXT_SHARE, LIMITS, RANK, TEST_PENALTY } from './tuning.ts'
import { usedDefinitions } from './used-definitions.ts'

interface ViewOptions {
  /** If false, the model sees only a fixed window of lines around each change, and no related code. */
  codeContext: boolean
  /** The most that context may add to the plain diff. */
  maxTokens: number
}

function loadParts({ parts }: Bundle, { head, syntax }: ContextSources, parse: boolean): Promise<LoadedPart[]> {
  const editedFirst = parts.toSorted((a, b) => Number(b.hunks.length > 0) - Number(a.hunks.length > 0))
  const parsable = editedFirst.filter(part => parse && languageOf(part.file.path))
  const parsed = new Set(parsable.slice(0, LIMITS.parsedFiles))
  return Promise.all(
    parts.map(async part => {
      const { path, status } = part.file
      const source =
        status === 'deleted' ? undefined : await loadFile(head, path, parsed.has(part) ? syntax : undefined)
      return { ...part, source: source ?? { path, lines: [] } }
    }),
  )
}

function surroundingExcerpts({ source, hunks }: LoadedPart): Candidate[] {
  // For a file that was only moved, show its imports, which the move may have broken.
  if (hunks.length === 0) return fileExcerpts(source).filter(({ rank }) => rank === RANK.imports)
  const penalty = isTestPath(source.path) ? TEST_PENALTY : 0
  return [...enclosingExcerpts(source, changedRuns(hunks)), ...fileExcerpts(source)].map(excerpt =>
    excerpt.rank === RANK.header ? excerpt : { ...excerpt, rank: excerpt.rank - penalty },
  )
}

async function findCandidates(bundle: Bundle, parts: LoadedPart[], sources: ContextSources): Promise<Candidate[]> {
  const searched = await Promise.all([
    usedDefinitions(parts, sources),
    remainingUses(parts, sources),
    oldPathMentions(parts, sources),
    unchangedLockfiles(parts, sources),
  ])
  return [
    ...parts.flatMap(surroundingExcerpts),
    ...parts.flatMap(fieldUses),
    ...searched.flat(),
    ...counterpartHunks(bundle, sources.change),
  ]
}

/** A bundle's numbered diff, with the code that a reviewer would otherwise spend turns asking for. */
export async function viewBundle(bundle: Bundle, sources: ContextSources, options: ViewOptions): Promise<BundleView> {
  const budget = Math.min(options.maxTokens, Math.max(CONTEXT_FLOOR_TOKENS, CONTEXT_SHARE * bundle.tokens))
  const parts = await loadParts(bundle, sources, options.codeContext)
  const candidates = options.codeContext
    ? await findCandidates(bundle, parts, sources)
    : parts.flatMap(({ source, hunks }) => plainWindows(source, changedRuns(hunks)))
  return fitToBudget(parts, candidates, budget)
}
