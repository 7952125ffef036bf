import { posix } from 'node:path'
import { getOrCreate, groupBy } from '../../domain/collections.ts'
import { sumCosts } from '../../domain/cost.ts'
import { compareText, type Finding, LENSES, SEVERITIES } from '../../domain/finding.ts'
import type { RecentPullRequest } from '../../domain/recent-pull-requests.ts'
import type { SpendTotal } from '../../domain/spend.ts'

/** Fewer dismissals than this say little about a rule or a folder. */
const MIN_DISMISSALS = 3

/** What all Plumbline steps found and spent on one pull request. */
export interface ReviewedPullRequest extends Pick<RecentPullRequest, 'state' | 'createdAt'> {
  findings: Pick<Finding, 'path' | 'severity' | 'lens' | 'rule' | 'state'>[]
  spend: SpendTotal[]
}

/** Each finding has one of the four outcomes. */
export interface Counts {
  findings: number
  fixed: number
  dismissed: number
  mergedWhileOpen: number
  /** Open, on a pull request that is open too or was closed without a merge. */
  notMerged: number
}
export type NamedCounts = { name: string } & Counts

export interface Period extends Counts {
  pullRequests: number
  /** An estimate in dollars. Absent if any part is unknown. */
  cost: number | undefined
  /** The sum of the parts that are known. Absent if none is. */
  knownCost: number | undefined
}

export interface Tally {
  total: Period
  /** By the month, in UTC, in which the pull request was opened. */
  byMonth: ({ name: string } & Period)[]
  bySeverity: NamedCounts[]
  byLens: NamedCounts[]
  /** Only the findings that cite a rule file. */
  byRule: NamedCounts[]
  mostlyDismissed: { rules: NamedCounts[]; folders: NamedCounts[] }
}

type Counted = ReviewedPullRequest['findings'][number] & { outcome: Exclude<keyof Counts, 'findings'> }

const findingsOf = (pulls: ReviewedPullRequest[]): Counted[] =>
  pulls.flatMap(({ state: pullState, findings }) =>
    findings.map((finding): Counted => {
      const { state } = finding
      if (state === 'fixed' || state === 'dismissed') return { ...finding, outcome: state }
      return { ...finding, outcome: pullState === 'merged' ? 'mergedWhileOpen' : 'notMerged' }
    }),
  )

function countsOf(findings: Counted[]): Counts {
  const counts = { findings: findings.length, fixed: 0, dismissed: 0, mergedWhileOpen: 0, notMerged: 0 }
  for (const { outcome } of findings) counts[outcome]++
  return counts
}

function periodOf(pulls: ReviewedPullRequest[]): Period {
  const spend = pulls.flatMap(pull => pull.spend)
  const known = spend.flatMap(total => total.known ?? [])
  const cost = spend.some(total => total.hasUnknown) ? undefined : sumCosts(known)
  const knownCost = known.length > 0 ? sumCosts(known) : cost
  return { pullRequests: pulls.length, ...countsOf(findingsOf(pulls)), cost, knownCost }
}

const isMostlyDismissed = ({ findings, dismissed }: Counts): boolean =>
  dismissed >= MIN_DISMISSALS && dismissed > findings / 2

const mostFirst = (rows: NamedCounts[], key: keyof Counts): NamedCounts[] =>
  rows.toSorted((a, b) => b[key] - a[key] || compareText(a.name, b.name))

/** A file's folders, each with a slash at its end. Only a file at the top is in `./`. */
function foldersOf(path: string): string[] {
  const steps = posix.dirname(path).split('/')
  return steps.map((_, depth) => `${steps.slice(0, depth + 1).join('/')}/`)
}

/** A folder is not named merely because a folder inside it is. */
function mostlyDismissedFolders(findings: Counted[]): NamedCounts[] {
  const byFolder = new Map<string, Counted[]>()
  for (const finding of findings)
    for (const folder of foldersOf(finding.path)) getOrCreate(byFolder, folder, () => []).push(finding)
  const [named, explained] = [[] as NamedCounts[], new Set<Counted>()]
  for (const [name, inside] of [...byFolder].sort(([a], [b]) => b.length - a.length)) {
    const [all, rest] = [countsOf(inside), countsOf(inside.filter(finding => !explained.has(finding)))]
    if (!isMostlyDismissed(all) || !isMostlyDismissed(rest)) continue
    named.push({ name, ...all })
    for (const finding of inside) explained.add(finding)
  }
  return named
}

export function tally(pulls: ReviewedPullRequest[]): Tally {
  const findings = findingsOf(pulls)
  const by = (key: 'severity' | 'lens' | 'rule', order?: readonly string[]): NamedCounts[] => {
    const rows = [...groupBy(findings, finding => finding[key])].flatMap(([name, same]) =>
      name ? [{ name, ...countsOf(same) }] : [],
    )
    return order ? rows.sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name)) : mostFirst(rows, 'findings')
  }
  const months = [...groupBy(pulls, ({ createdAt }) => new Date(createdAt).toISOString().slice(0, 7))]
  const byRule = by('rule')
  return {
    total: periodOf(pulls),
    byMonth: months.map(([name, same]) => ({ name, ...periodOf(same) })).sort((a, b) => compareText(a.name, b.name)),
    bySeverity: by('severity', SEVERITIES),
    byLens: by('lens', LENSES),
    byRule,
    mostlyDismissed: {
      rules: mostFirst(byRule.filter(isMostlyDismissed), 'dismissed'),
      folders: mostFirst(mostlyDismissedFolders(findings), 'dismissed'),
    },
  }
}

export interface Stats extends Tally {
  version: 1
  repository: string
  /** False if reading stopped early. A note says why. */
  complete: boolean
  /** Includes those that Plumbline did not review. */
  pullRequestsRead: number
  notes: string[]
}
