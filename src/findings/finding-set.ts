import { posix } from 'node:path'
import { getOrCreate } from '../domain/collections.ts'
import type { Claim, DroppedFinding, Finding, Rejected } from '../domain/finding.ts'
import { creditFor, type Lead } from '../domain/lead.ts'
import { namesIn } from '../domain/patterns.ts'
import type { Snapshot } from '../domain/repository.ts'
import { anchorClaim, type Files, locatorFor } from './anchor.ts'
import { type Filtered, withoutIdentical } from './duplicates.ts'
import type { Locator } from './locate.ts'

interface Shown {
  paths: string[]
  ruleFiles: string[]
  leads?: Lead[]
}

/** Holds a bundle's findings while they are checked. Every finding that is dropped is recorded with its reason. */
export class FindingSet {
  findings: Finding[] = []
  readonly dropped: DroppedFinding[] = []
  readonly #locators = new Map<string, Promise<Locator | undefined>>()
  readonly #files: Files
  readonly #shown: Shown

  constructor(files: Files, shown: Shown) {
    this.#files = files
    this.#shown = shown
  }

  async add(claims: Claim[]): Promise<void> {
    for (const claim of claims) {
      const rule = this.#shown.ruleFiles.find(file => claim.rule && `/${file}`.endsWith(`/${claim.rule}`))
      const finding = await this.#anchor({ ...claim, rule })
      const linter = creditFor(claim.lead, finding.path, this.#shown.leads ?? [])
      this.findings.push(linter ? { ...finding, linter } : finding)
    }
    this.findings = withoutIdentical(this.findings)
  }

  async reject(rejected: Rejected[]): Promise<void> {
    for (const { claim, reason } of rejected) this.dropped.push({ ...(await this.#anchor(claim)), reason })
  }

  /** Replaces the findings in `checked` with those that the check kept, and records those that it dropped. */
  applyFilter(checked: Finding[], { kept, dropped }: Filtered): void {
    const gone = new Set(checked)
    this.findings = [...kept, ...this.findings.filter(finding => !gone.has(finding))]
    this.dropped.push(...dropped)
  }

  /**
   * A finding about a file that does not exist is put on the first file that was shown. Whenever a finding is outside
   * the shown files, they are recorded in its `reliesOn`, so that a change to them has the finding checked again.
   */
  async #anchor(claim: Claim): Promise<Finding> {
    const { paths } = this.#shown
    const open = (path: string): Promise<Locator | undefined> =>
      getOrCreate(this.#locators, path, () => locatorFor(path, this.#files))
    const { finding, fileExists } = await anchorClaim(claim, paths, open)
    if (fileExists) return paths.includes(finding.path) ? finding : { ...finding, reliesOn: paths }
    const [path = '', ...others] = paths
    const message = `${claim.path}: ${claim.message}`
    const moved = { ...claim, path, message, startLine: 1, endLine: 1, quote: '', suggestion: undefined }
    const onFirstFile = await anchorClaim(moved, paths, open)
    return others.length > 0 ? { ...onFirstFile.finding, reliesOn: others } : onFirstFile.finding
  }
}

const MAX_RELIED_ON = 6

/** Records in `reliesOn` the other files that the reviewer saw and that the finding mentions or takes names from. */
export async function withRelatedFiles(finding: Finding, seenPaths: string[], head: Snapshot): Promise<Finding> {
  const words = `${finding.title} ${finding.message}`
  const names = namesIn(words)
  const others = seenPaths.filter(path => path !== finding.path)
  const texts = await Promise.all(others.map(path => head.read(path)))
  const scored = others.map((path, index) => ({
    path,
    score: 2 * Number(words.includes(posix.basename(path))) + names.filter(name => texts[index]?.includes(name)).length,
  }))
  const reliesOn = scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_RELIED_ON)
    .map(({ path }) => path)
  if (reliesOn.length === 0) return finding
  return { ...finding, reliesOn: [...new Set([...reliesOn, ...(finding.reliesOn ?? [])])] }
}
