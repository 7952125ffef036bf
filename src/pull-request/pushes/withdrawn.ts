import { type Bundle, pathsOf } from '../../domain/bundle.ts'
import { type ChangedFile, changedLines, type DiffLine, type Hunk, numberOn } from '../../domain/change.ts'
import { byPath } from '../../domain/collections.ts'
import { type Finding, isOpen } from '../../domain/finding.ts'
import { contains } from '../../domain/line-ranges.ts'
import { namesInCode } from './shared-names.ts'

/** Deleting just the lines of a finding is a fix. The reviewer found them faulty, so it did not rely on them. */
function withdrawsCode(hunk: Hunk, flagged: Finding[]): boolean {
  const inCode = changedLines([hunk]).filter(({ text }) => namesInCode(text).size > 0)
  const isFlagged = (line: DiffLine): boolean => flagged.some(finding => contains(finding, numberOn(line, 'LEFT')))
  return inCode.every(({ kind }) => kind === 'removed') && !inCode.every(isFlagged)
}

function sharedStart(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

/** Finds the bundle that has a file. If the file has left the change, the one with the most similar path stands for it. */
function bundleFinder(bundles: Bundle[]): (path: string) => Bundle | undefined {
  const placed = bundles.flatMap(bundle => pathsOf(bundle).map(path => ({ path, bundle })))
  const placesOf = byPath(placed)
  function nearest(path: string): Bundle | undefined {
    const lengths = placed.map(other => sharedStart(path, other.path))
    return placed[lengths.indexOf(lengths.reduce((a, b) => Math.max(a, b), 0))]?.bundle
  }
  return path => placesOf.get(path)?.[0]?.bundle ?? nearest(path)
}

/**
 * Code that a push takes back, such as a login check or a dependency, may be why the files shown with it passed their
 * review. They need share no name with it, and no diff shows it any more. `keys` has every changed file.
 */
export function reviewedBesideWithdrawnCode(
  ownEdits: ChangedFile[],
  keys: Map<string, string>,
  prior: Finding[],
  bundles: () => Bundle[],
): string[] {
  const flagged = byPath(prior.filter(finding => isOpen(finding) && finding.side === 'RIGHT'))
  const withdrawn = ownEdits.filter(
    ({ path, hunks }) => !keys.has(path) || hunks.some(hunk => withdrawsCode(hunk, flagged.get(path) ?? [])),
  )
  if (withdrawn.length === 0) return []
  const bundleNear = bundleFinder(bundles())
  return withdrawn.flatMap(({ path }) => bundleNear(path) ?? []).flatMap(pathsOf)
}
