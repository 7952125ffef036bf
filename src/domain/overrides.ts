import { z } from 'zod'
import type { ChangedFile } from './change.ts'
import { type Finding, isAtLeast, SEVERITIES, type Severity } from './finding.ts'
import { scopeMatcher } from './globs.ts'

/** The settings that can differ by path. The values of each run from the most lenient to the strictest. */
export const OVERRIDABLE = {
  effort: ['fast', 'standard', 'deep'],
  'min-severity': SEVERITIES,
  'fail-on': ['none', ...SEVERITIES],
} as const
export type OverrideKey = keyof typeof OVERRIDABLE

export const overrideSchema = z.object({
  paths: z.array(z.string()),
  effort: z.enum(OVERRIDABLE.effort).optional(),
  'min-severity': z.enum(OVERRIDABLE['min-severity']).optional(),
  'fail-on': z.enum(OVERRIDABLE['fail-on']).optional(),
})
export type Override = z.infer<typeof overrideSchema>

/** The settings, or a report. */
interface HasOverrides {
  overrides?: Override[] | undefined
}

/** A changed file, or a finding. */
export type Located = Pick<Finding, 'path' | 'oldPath'>

/**
 * Looks up a setting by path. The last override that matches and sets `key` wins, or else `fallback`. A renamed file
 * gets the stricter value of its two paths, so that a change cannot move a file away from its own gate.
 */
export function settingByPath<Key extends OverrideKey, Fallback extends string>(
  { overrides = [] }: HasOverrides,
  key: Key,
  fallback: Fallback,
): (file: Located) => NonNullable<Override[Key]> | Fallback {
  const entries = overrides.flatMap(({ paths, [key]: value }) => (value ? { value, matches: scopeMatcher(paths) } : []))
  const valueAt = (path: string) => entries.findLast(({ matches }) => matches(path))?.value ?? fallback
  const order: readonly string[] = OVERRIDABLE[key]
  return ({ path, oldPath = path }) => {
    const [now, before] = [valueAt(path), valueAt(oldPath)]
    return order.indexOf(before) > order.indexOf(now) ? before : now
  }
}

/** Returns a test for whether a finding reaches the `min-severity` of its path. */
export function reachesMinSeverity(source: HasOverrides, minSeverity: Severity): (finding: Finding) => boolean {
  const thresholdOf = settingByPath(source, 'min-severity', minSeverity)
  return finding => isAtLeast(finding.severity, thresholdOf(finding))
}

/** Returns a measure of how strict a file's `fail-on` is. A higher number is stricter. */
export function gateStrictness(
  source: HasOverrides,
  failOn: NonNullable<Override['fail-on']>,
): (file: Located) => number {
  const failOnOf = settingByPath(source, 'fail-on', failOn)
  return file => OVERRIDABLE['fail-on'].indexOf(failOnOf(file))
}

/** Returns a look-up of the settings that differ for a file from those of the run, if any do. */
export function overriddenSettings(
  settings: HasOverrides & Record<OverrideKey, string>,
): (file: Located) => Record<string, string> | undefined {
  const keys = Object.keys(OVERRIDABLE) as OverrideKey[]
  const lookUps = keys.map(key => ({ key, valueOf: settingByPath(settings, key, settings[key]) }))
  return file => {
    const differing = lookUps.filter(({ key, valueOf }) => valueOf(file) !== settings[key])
    return differing.length > 0
      ? Object.fromEntries(differing.map(({ key, valueOf }) => [key, valueOf(file)]))
      : undefined
  }
}

/** Records on a finding that its file was renamed, because the gate may run without the repository. */
export function withOldPath(finding: Finding, files: Map<string, ChangedFile>): Finding {
  const file = files.get(finding.path)
  return { ...finding, oldPath: file?.status === 'renamed' ? file.oldPath : undefined }
}
