import { misplacedSettingsNotes } from '../config/misplaced-settings.ts'
import { readSettingsFile, SETTINGS_PATH } from '../config/settings-file.ts'
import { UsageError } from '../domain/errors.ts'
import type { Repository, Revisions } from '../domain/repository.ts'
import { PROJECT_RULE_PATH, readProjectRules } from './rules/sources.ts'

/** Checks edited settings and rules now. They apply only after the merge, which is too late to learn of a mistake. */
async function editNotes(
  repository: Repository,
  { head, trusted }: Revisions,
  changedPaths: string[],
): Promise<string[]> {
  if (head === trusted || !changedPaths.some(path => SETTINGS_PATH.test(path) || PROJECT_RULE_PATH.test(path)))
    return []
  try {
    await readSettingsFile(repository.snapshot(head))
    await readProjectRules(repository.snapshot(head))
    return ["This change edits Plumbline's settings or rules. They apply once it is merged."]
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
    return [`Once this change is merged, reviews will fail: ${error.message}`]
  }
}

export const configurationNotes = async (
  repository: Repository,
  revisions: Revisions,
  changedPaths: string[],
): Promise<string[]> => [
  ...(await editNotes(repository, revisions, changedPaths)),
  ...(await misplacedSettingsNotes(repository.snapshot(revisions.head))),
]
