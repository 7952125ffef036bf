import type { Settings } from '../../config/settings.ts'
import type { ScanSources } from '../../dispatch/examine.ts'
import { pathsOf } from '../../domain/bundle.ts'
import { getOrCreate, groupBy } from '../../domain/collections.ts'
import type { Claim } from '../../domain/finding.ts'
import type { Report } from '../../domain/report.ts'
import type { Syntax } from '../../domain/syntax.ts'
import type { Submission } from '../../findings/findings-file.ts'
import { clip, pluralize } from '../../report/text.ts'
import { bundleBrief } from '../../review/coding-agent/brief.ts'
import { checkClaims, type Masker } from '../../review/coding-agent/claims.ts'
import type { Reader } from '../../review/pass.ts'
import { findSecrets, maskedValues, maskProse, maskValues } from '../../secrets/masking.ts'
import type { Plan } from '../plan-review.ts'
import { reviewChange } from '../review-change.ts'
import { NO_MODEL, normaliseIds } from './brief.ts'

const MAX_SUMMARY_LENGTH = 1000
const ONLY_SKETCH =
  '`fix` cannot apply a possible fix. A `suggestion` becomes one unless all its lines are in the diff and quoted exactly, and it fits in their place with their indentation.'
const NOT_READ =
  'No id in `bundles` stands for this code as it is now. Get the brief for the same change, with your ids as `read` to skip what has not changed, review the rest, and add their ids.'

export interface AgentReview {
  report: Report
  /** How to mend each finding that was malformed or misquoted. These are also among the report's notes. */
  problems: string[]
}

/** A sentence may hold a secret without the code that gives it away, so those of the change and of its file count too. */
function secretMasker(plan: Plan, { repository, revisions, scan }: ScanSources): Masker {
  const head = repository.snapshot(revisions.head)
  const added = plan.files.flatMap(file => [...file.secretValues.values()])
  const known = new Map<string | undefined, Promise<string[]>>()
  async function knownIn(path: string | undefined): Promise<string[]> {
    const ofFile = path ? maskedValues(await findSecrets(path, (await head.read(path)) ?? '', scan)) : []
    return [...added, ...ofFile]
  }
  return async (text, path) => {
    const values = await getOrCreate(known, path, () => knownIn(path))
    return maskProse('description', maskValues(text, values), scan)
  }
}

/**
 * Stands in for a model. A claim goes to the first bundle with its file, or else to the first bundle of all.
 * `wasRead` is asked once about each bundle's id.
 */
function readerOf(claims: Claim[], paths: Set<string>, wasRead: (id: string) => boolean): Reader {
  const waiting = groupBy(claims, ({ path }) => (paths.has(path) ? path : ''))
  const take = (path: string): Claim[] => {
    const taken = waiting.get(path) ?? []
    waiting.delete(path)
    return taken
  }
  return async (context, job) => {
    const reading = { claims: ['', ...pathsOf(job.bundle)].flatMap(take), summary: '' }
    return bundleBrief(context, job).then(
      ({ id, relatedPaths }) => ({
        ...reading,
        seenPaths: relatedPaths,
        failure: wasRead(id) ? undefined : new Error(NOT_READ),
      }),
      (failure: unknown) => ({ ...reading, seenPaths: [], failure }),
    )
  }
}

/** Anchors, merges and reports a coding agent's findings. It asks no model, and reuses and stores nothing. */
export async function reviewFindings(
  source: ScanSources,
  plan: Plan,
  settings: Settings,
  syntax: Syntax,
  submission: Submission,
): Promise<AgentReview> {
  const paths = new Set(plan.bundles.flatMap(pathsOf))
  const mask = secretMasker(plan, source)
  const { claims, problems } = await checkClaims(submission.findings, {
    files: new Map(plan.change.files.map(file => [file.path, file])),
    head: plan.head,
    isWithheld: plan.isWithheld,
    paths: [...paths],
    mask,
  })
  const ids = normaliseIds(submission.bundles)
  const outdated = new Set(ids)
  const read = readerOf(claims, paths, id => {
    outdated.delete(id)
    return ids.has(id)
  })
  const profile = { ...plan.profile, read, passes: [], mergesOnlyIdentical: true as const }
  const reviewed = await reviewChange({ ...plan, profileFor: () => profile }, settings, { model: NO_MODEL, syntax })
  const report: Report = {
    ...reviewed,
    byAgent: true,
    summary: clip(await mask(submission.summary ?? ''), MAX_SUMMARY_LENGTH),
    notes: [
      `A coding agent wrote this review of ${pluralize(paths.size, 'file')}. Plumbline checked where its findings stand, not whether they are true.`,
      ...(outdated.size > 0 ? [`Ignored ${pluralize(outdated.size, 'id')} that no bundle has any more.`] : []),
      ...(reviewed.findings.some(({ sketch }) => sketch) ? [ONLY_SKETCH] : []),
      ...reviewed.notes,
      ...problems,
    ],
  }
  if (problems.length === 0) return { report, problems }
  const reason = `Mend the ${pluralize(problems.length, 'finding')} that the notes name, and hand in the whole list again.`
  const status = report.status === 'complete' ? 'partial' : report.status
  return { report: { ...report, status, reason }, problems }
}
