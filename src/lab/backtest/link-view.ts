import type { Settings } from '../../config/settings.ts'
import { examineFiles, type ScanSources } from '../../dispatch/examine.ts'
import { loadRules } from '../../dispatch/rules/sources.ts'
import { createSelector } from '../../dispatch/select.ts'
import type { ChangedFile } from '../../domain/change.ts'
import type { Snapshot } from '../../domain/repository.ts'
import type { ExternalRules } from '../../domain/rule.ts'
import { excludeMemoryFiles } from '../../memory/review-memory.ts'
import { maskMessage, secretValuesIn } from '../../secrets/history-gate.ts'

/** The change or the fix. */
export interface LinkEnd extends ScanSources {
  commits: { message: string; touched: string[] }[]
  exclude: string[]
}

export interface OpenLink {
  change: LinkEnd
  fix: LinkEnd
  close(): void
}

/** What a model may see of one end. */
interface EndView {
  message: string
  files: ChangedFile[]
}

/** Masks both ends of a link. It reads no rules or memory from them, so that a malformed file cannot stop it. */
export async function viewLink(
  link: OpenLink,
  settings: Settings,
  externalRules: ExternalRules,
): Promise<Record<'change' | 'fix', EndView>> {
  const { repository, revisions, scan } = link.change
  const noFiles: Snapshot = {
    ...repository.snapshot(revisions.base),
    paths: () => Promise.resolve([]),
    links: { paths: () => Promise.resolve([]), target: () => Promise.resolve(undefined) },
  }
  const { filters } = await loadRules(noFiles, externalRules, [], scan)
  const examine = async (end: LinkEnd) => {
    const { base, head } = end.revisions
    const listed = await repository.changedFiles(base, head)
    const attributes = await repository.attributes(
      base,
      listed.map(file => file.path),
    )
    const trees = { base: await repository.snapshot(base).paths(), head: await repository.snapshot(head).paths() }
    const scope = { include: settings.include, exclude: [...end.exclude, ...settings.exclude] }
    const select = excludeMemoryFiles(createSelector(listed, scope, attributes, filters, trees), settings.memory)
    const values = await secretValuesIn(repository, end.revisions, listed, scan)
    return { commits: end.commits, select, values, examined: await examineFiles(end, select, listed) }
  }
  const [change, fix] = [await examine(link.change), await examine(link.fix)]
  // What was withheld or masked at either time stays so at both ends.
  const isWithheld = (path: string): boolean => change.select.isWithheld(path) || fix.select.isWithheld(path)
  const values = [...change.values, ...fix.values]
  const view = async ({ commits, examined }: typeof change): Promise<EndView> => {
    const messages = commits.map(({ message, touched }) => maskMessage(message, touched.some(isWithheld), values, scan))
    return {
      message: (await Promise.all(messages)).join('\n\n'),
      files: examined.flatMap(({ file, skipped }) =>
        skipped || [file.path, file.oldPath].some(isWithheld) ? [] : file,
      ),
    }
  }
  return { change: await view(change), fix: await view(fix) }
}
