import type { Bundle, FilePart } from '../domain/bundle.ts'
import { isProsePath, isTestPath } from '../domain/paths.ts'
import type { Candidate, LoadedPart } from './candidates.ts'
import { counterpartHunks } from './counterparts.ts'
import { changedFunctions, changedRuns, enclosingExcerpts, fileExcerpts, plainWindows } from './enclosing.ts'
import { fieldUses } from './field-uses.ts'
import { type BundleView, fitToBudget } from './fit.ts'
import { languageOf } from './languages.ts'
import { unchangedLockfiles } from './lockfiles.ts'
import { oldPathMentions } from './old-paths.ts'
import { remainingUses } from './remaining-uses.ts'
import { loadFile } from './source-file.ts'
import type { ContextSources } from './sources.ts'
import { contextBudget, type ContextWidth, LIMITS, LINES, RANK, TEST_PENALTY } from './tuning.ts'
import { usedDefinitions } from './used-definitions.ts'

interface ViewOptions {
  width: ContextWidth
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

/** Whether a file holds code that runs in production, where a missed bug costs most. */
const isProductionCode = ({ file }: FilePart): boolean => !isTestPath(file.path) && !isProsePath(file.path)

/** Documentation and tests alone need no wide context. */
export const widthFor = (bundle: Bundle, wanted: ContextWidth): ContextWidth =>
  wanted === 'wide' && !bundle.parts.some(isProductionCode) ? 'narrow' : wanted

function surroundingExcerpts({ source, hunks }: LoadedPart, isWide: boolean): Candidate[] {
  const ofFile = fileExcerpts(source, isWide ? LINES.wholeFile : LINES.smallFile)
  // For a file that was only moved, show its imports, which the move may have broken.
  if (hunks.length === 0) return ofFile.filter(({ rank }) => rank === RANK.imports)
  const penalty = isTestPath(source.path) ? TEST_PENALTY : 0
  return [...enclosingExcerpts(source, changedRuns(hunks)), ...ofFile].map(excerpt =>
    excerpt.rank === RANK.header ? excerpt : { ...excerpt, rank: excerpt.rank - penalty },
  )
}

async function relatedCode(bundle: Bundle, parts: LoadedPart[], sources: ContextSources): Promise<Candidate[]> {
  const searched = await Promise.all([
    usedDefinitions(parts, sources),
    remainingUses(parts, sources),
    oldPathMentions(parts, sources),
    unchangedLockfiles(parts, sources),
  ])
  return [...parts.flatMap(fieldUses), ...searched.flat(), ...counterpartHunks(bundle, sources.change)]
}

/** A bundle's numbered diff, with the code that a reviewer would otherwise spend turns asking for. */
export async function viewBundle(bundle: Bundle, sources: ContextSources, options: ViewOptions): Promise<BundleView> {
  const { maxTokens } = options
  const width = widthFor(bundle, options.width)
  const parts = await loadParts(bundle, sources, width !== 'none')
  const budget = contextBudget(width, bundle.tokens)
  if (width === 'none') {
    const windows = parts.flatMap(({ source, hunks }) => plainWindows(source, changedRuns(hunks)))
    return fitToBudget(parts, { required: [], optional: windows, budget, maxTokens })
  }
  const widened = width === 'wide' ? parts.filter(isProductionCode) : []
  return fitToBudget(parts, {
    required: widened.flatMap(({ source, hunks }) => changedFunctions(source, changedRuns(hunks))),
    optional: [
      ...parts.flatMap(part => surroundingExcerpts(part, widened.includes(part))),
      ...(await relatedCode(bundle, parts, sources)),
    ],
    budget,
    maxTokens,
  })
}
