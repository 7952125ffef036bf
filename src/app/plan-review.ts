import { promptsDigest } from '../agent/prompt.ts'
import type { Effort, Settings } from '../config/settings.ts'
import { findLeads, type LeadSources } from '../context/leads/find-leads.ts'
import { assignShards, bundleOf, packBundles, sortByRisk, splitFile } from '../dispatch/bundling.ts'
import { configurationNotes } from '../dispatch/configuration-notes.ts'
import { type ExaminedFile, examineFiles, type ScanSources, maskedDiff } from '../dispatch/examine.ts'
import { omissionNotes } from '../dispatch/omissions.ts'
import { groupRelatedFiles } from '../dispatch/relatedness.ts'
import { loadRules } from '../dispatch/rules/sources.ts'
import { rulesFor, rulesWithinBudget } from '../dispatch/rules/tiers.ts'
import { createSelector } from '../dispatch/select.ts'
import type { Bundle } from '../domain/bundle.ts'
import type { Intent } from '../domain/change.ts'
import { groupBy } from '../domain/collections.ts'
import { UsageError } from '../domain/errors.ts'
import { MEMORY_OFF } from '../domain/example.ts'
import { digest } from '../domain/fingerprint.ts'
import { MAX_CHANGED_FILES } from '../domain/limits.ts'
import { settingByPath } from '../domain/overrides.ts'
import type { ExternalRules, Rule } from '../domain/rule.ts'
import { withoutMaskNumbers } from '../domain/secrets.ts'
import { excludeMemoryFiles, loadMemory, type Replay } from '../memory/review-memory.ts'
import type { PushSource } from '../pull-request/pushes/push.ts'
import { profileOf } from '../review/efforts.ts'
import type { EffortProfile } from '../review/pass.ts'
import type { ReviewContext } from '../review/review-context.ts'
import { redactHistory } from '../secrets/history-gate.ts'
import { MaskNumbers } from '../secrets/mask-numbers.ts'
import { maskSecrets } from '../secrets/masking.ts'
import { redactSnapshot } from '../secrets/redacted-snapshot.ts'
import { keyWithLeads } from './lead-keys.ts'

const BUNDLE_TOKENS = 8000
/** The share of the window that a diff may take, leaving room for the prompt, look-ups and the reply. */
const DIFF_SHARE = { bundle: 0.25, file: 0.5 }
/** Roughly what a conversation costs besides its diff. */
const BUNDLE_OVERHEAD_TOKENS = 2000
const KEY_LENGTH = 12

/** The change to review, and where its rules come from. */
export interface ChangeSource extends ScanSources, PushSource, LeadSources {
  intent: Intent
  externalRules: ExternalRules
  /** Notes for the report, about how the change was gathered. */
  notes?: string[] | undefined
}

interface PlannedFile extends ExaminedFile {
  rules: Rule[]
  effort: Effort
  /** Differs whenever the file's diff, its rules or the reviewer differ, so that no old review of it is reused. */
  key: string
}

/** Without sharding, every `shard` is 1. */
export type PlannedBundle = Bundle & { shard: number }

/** `head`, `base` and `history` mask secrets and hide withheld files. A model sees code only through them. */
export interface Plan extends Pick<
  ReviewContext,
  'change' | 'head' | 'base' | 'history' | 'memory' | 'isWithheld' | 'diffOf'
> {
  files: PlannedFile[]
  /** The bundles of all the files to review. */
  readonly bundles: PlannedBundle[]
  /** Bundles the wanted files, riskiest bundle first. */
  bundlesOf(isWanted: (path: string) => boolean): PlannedBundle[]
  /** That of the run's own `effort`. `overrides` can give a bundle another. */
  profile: EffortProfile
  profileFor(bundle: Bundle): EffortProfile
  notes: string[]
  /** The number of examples in the memory. Absent when there is no memory. */
  memorySize?: number | undefined
  /** Whether settings hide some code. If so, an empty search does not prove that a name is unused. */
  hasExclusions: boolean
}

export const keysByPath = ({ files }: Plan): Map<string, string> =>
  new Map(files.map(({ file, key }) => [file.path, key]))

function packFiles(files: PlannedFile[], { unit }: EffortProfile, settings: Settings): Bundle[] {
  const limit = Math.min(settings['context-window'] * DIFF_SHARE[unit], unit === 'file' ? Infinity : BUNDLE_TOKENS)
  const groups = groupRelatedFiles(files.map(planned => ({ ...planned, path: planned.file.path }))).map(group =>
    group.flatMap(({ file, rules }) => splitFile(file, file.hunks, rules, limit)),
  )
  return unit === 'file' ? groups.flat().map(part => bundleOf([part])) : packBundles(groups, limit)
}

/** Files of different efforts never share a bundle. */
function bundlesFor(
  files: PlannedFile[],
  profileAt: (effort: Effort) => EffortProfile,
  settings: Settings,
): PlannedBundle[] {
  const byEffort = [...groupBy(files, file => file.effort)]
  const bundles = sortByRisk(byEffort.flatMap(([effort, group]) => packFiles(group, profileAt(effort), settings)))
  const shards = assignShards(
    bundles.map(bundle => bundle.tokens + BUNDLE_OVERHEAD_TOKENS),
    settings.shard?.count ?? 1,
  )
  return bundles.map((bundle, index) => ({ ...bundle, shard: shards[index] ?? 1 }))
}

function fileKeyMaker(settings: Settings): (examined: ExaminedFile, rules: Rule[], effort: Effort) => string {
  const { model, models, reasoning, language } = settings
  const prompts = promptsDigest()
  return ({ file, skipped }, rules, effort) =>
    digest(
      [
        digest([model, models, effort, reasoning, language, prompts]),
        skipped,
        file.status,
        file.oldPath,
        file.executableBit,
        file.hunks.map(hunk => hunk.lines.map(line => [line.kind, withoutMaskNumbers(line.text)])),
        rules.map(rule => [rule.text, rule.lens]),
      ],
      KEY_LENGTH,
    )
}

async function maskedIntent({ intent, scan }: ChangeSource): Promise<Intent> {
  const mask = async (text = ''): Promise<string> => (await maskSecrets('description', text, scan)).text
  return {
    title: await mask(intent.title),
    description: await mask(intent.description),
    issues: await mask(intent.issues),
  }
}

function unusedModelsNote({ models = {}, model, effort, overrides = [] }: Settings): string[] {
  const used = [{ effort }, ...overrides].flatMap(
    each => profileOf({ model, effort: each.effort ?? effort }).modelRoles ?? [],
  )
  const unused = Object.keys(models).filter(role => !used.includes(role))
  return unused.length > 0 ? [`\`effort: ${effort}\` does not use ${unused.join(', ')} in \`models\`.`] : []
}

export interface PlanOptions {
  /** The names of the passes that a benchmark switches off. */
  without?: string[] | undefined
  replay?: Replay | undefined
}

/** Decides all that needs no model: which files are reviewed, with which rules, and in which bundles. */
export async function planReview(
  source: ChangeSource,
  settings: Settings,
  { without, replay }: PlanOptions = {},
): Promise<Plan> {
  const { repository, revisions, scan } = source
  const listed = await repository.changedFiles(revisions.base, revisions.head)
  if (listed.length > MAX_CHANGED_FILES) {
    throw new UsageError(
      `The change has ${listed.length} files, over the limit of ${MAX_CHANGED_FILES}. Check its base, or split it.`,
    )
  }
  const paths = listed.map(file => file.path)
  const trusted = repository.snapshot(revisions.trusted)
  const [ruleSet, attributes] = await Promise.all([
    loadRules(trusted, source.externalRules, settings['instruction-files'] ? paths : [], scan, settings),
    repository.attributes(revisions.trusted, paths),
  ])
  const profileAt = (effort: Effort): EffortProfile => profileOf({ model: settings.model, effort }, without)
  const profile = profileAt(settings.effort)
  const effortOf = settingByPath(settings, 'effort', settings.effort)
  const scope = { ...settings, skipsDeleted: profile.skipsDeleted }
  const pathsAt = (revision: string): Promise<string[]> => repository.snapshot(revision).paths()
  const [base, head] = await Promise.all([pathsAt(revisions.base), pathsAt(revisions.head)])
  const selector = createSelector(listed, scope, attributes, ruleSet.filters, { base, head })
  const select = excludeMemoryFiles(selector, settings.memory)
  const numbers = new MaskNumbers()
  const examined = await examineFiles(source, select, listed, numbers)
  const underReview = examined.flatMap(({ file, skipped }) => (skipped ? [] : file))
  const linted = await findLeads(source, underReview, { ...profile, isWithheld: select.isWithheld })
  const keyOf = fileKeyMaker(settings)
  const files = examined.map(entry => {
    const effort = effortOf(entry.file)
    const matching = entry.skipped || profileAt(effort).ignoresRules ? [] : rulesFor(entry.file.path, ruleSet.rules)
    const rules = rulesWithinBudget(matching)
    return {
      ...entry,
      matching,
      rules,
      effort,
      key: keyWithLeads(keyOf(entry, rules, effort), linted.leads.get(entry.file.path)),
    }
  })

  const byPath = new Map(files.map(planned => [planned.file.path, planned]))
  const { isWithheld } = select
  const setting = settings.effort === 'paper' ? MEMORY_OFF : settings.memory
  const { memory, memorySize, notes } = await loadMemory(source, { setting, changedPaths: paths, isWithheld, replay })
  const bundlesOf = (isWanted: (path: string) => boolean): PlannedBundle[] => {
    const wanted = files.filter(({ file, skipped }) => !skipped && isWanted(file.path))
    return bundlesFor(wanted, profileAt, settings)
  }
  let all: PlannedBundle[] | undefined
  return {
    change: {
      base: revisions.base,
      head: revisions.head,
      intent: await maskedIntent(source),
      files: files.map(({ file }) => file),
      leads: linted.leads,
    },
    files,
    get bundles() {
      return (all ??= bundlesOf(() => true))
    },
    bundlesOf,
    profile,
    profileFor: ({ parts: [first] }) => profileAt(first ? effortOf(first.file) : settings.effort),
    memory,
    memorySize,
    notes: [
      ...(source.notes ?? []),
      ...ruleSet.notes,
      ...linted.notes,
      ...omissionNotes(files),
      ...files.flatMap(({ note }) => note ?? []),
      ...(await configurationNotes(repository, revisions, paths)),
      ...notes,
      ...unusedModelsNote(settings),
    ],
    head: redactSnapshot(repository.snapshot(revisions.head), scan, isWithheld, numbers),
    base: redactSnapshot(repository.snapshot(revisions.base), scan, isWithheld, numbers),
    history: redactHistory(repository, revisions.base, scan, isWithheld, numbers),
    hasExclusions: settings.exclude.length > 0 || !!ruleSet.filters,
    isWithheld,
    async diffOf(path) {
      const planned = isWithheld(path) ? undefined : byPath.get(path)
      return planned?.skipped ? maskedDiff(source, select, planned.file, numbers) : planned?.file
    },
  }
}
