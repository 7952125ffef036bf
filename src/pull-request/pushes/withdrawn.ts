import { type Bundle, pathsOf } from '../../domain/bundle.ts'
import { type ChangedFile, changedLines, type Hunk } from '../../domain/change.ts'
import { namesInCode } from './shared-names.ts'

function onlyRemovesCode(hunk: Hunk): boolean {
  const inCode = changedLines([hunk]).filter(({ text }) => namesInCode(text).size > 0)
  return inCode.length > 0 && inCode.every(({ kind }) => kind === 'removed')
}

function sharedStart(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

/** The bundle that has a file. If the file has left the change, the one with the most similar path stands for it. */
function bundleNear(path: string, bundles: Bundle[]): Bundle | undefined {
  const likeness = (bundle: Bundle): number =>
    Math.max(...pathsOf(bundle).map(other => (other === path ? Infinity : sharedStart(path, other))))
  return bundles.reduce<Bundle | undefined>(
    (best, bundle) => (!best || likeness(bundle) > likeness(best) ? bundle : best),
    undefined,
  )
}

/**
 * Code that a push takes back, such as a login check or a dependency, may be why the files shown with it passed their
 * review. They need share no name with it, and no diff shows it any more. `keys` has every changed file.
 */
export function reviewedBesideWithdrawnCode(
  ownEdits: ChangedFile[],
  keys: Map<string, string>,
  bundles: () => Bundle[],
): string[] {
  return ownEdits
    .filter(({ path, hunks }) => !keys.has(path) || hunks.some(onlyRemovesCode))
    .flatMap(({ path }) => bundleNear(path, bundles()) ?? [])
    .flatMap(pathsOf)
}
