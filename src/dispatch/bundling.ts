import { numberedDiff, numberedLine } from '../context/numbered-diff.ts'
import type { Bundle, FilePart } from '../domain/bundle.ts'
import { type ChangedFile, type Hunk, isChanged } from '../domain/change.ts'
import { sumBy } from '../domain/collections.ts'
import { isProsePath, isTestPath } from '../domain/paths.ts'
import type { Rule } from '../domain/rule.ts'
import { estimateTokens } from '../domain/tokens.ts'
import { rulesWithinBudget } from './rules/tiers.ts'

const MAX_FILES = 25
/** Unlike `MAX_FILES`, this also counts files without hunks, such as a file that was only renamed. */
const MAX_PARTS = 100
/** A file in more parts than this is data far more often than code. */
const MAX_HANDWRITTEN_PARTS = 8
const SENSITIVE_PATH = /auth|crypt|secur|passw|token|session|permission|payment|billing|sql|migrat|workflows/i

const totalTokens = (items: { tokens: number }[]): number => sumBy(items, item => item.tokens)

export const bundleOf = (parts: FilePart[]): Bundle => ({ parts, tokens: totalTokens(parts) })

/** Splits items, in order, into groups of at most `limit` tokens. A larger item gets a group to itself. */
function chunkByTokens<Item extends { tokens: number }>(items: Item[], limit: number): Item[][] {
  const runs: Item[][] = []
  let room = -1
  for (const item of items) {
    if (item.tokens > room) {
      runs.push([])
      room = limit
    }
    runs.at(-1)?.push(item)
    room -= item.tokens
  }
  return runs
}

/** Splits a file between hunks. A hunk is itself split only if it is over the limit, as in a long new file. */
export function splitFile(file: ChangedFile, hunks: Hunk[], rules: Rule[], limit: number): FilePart[] {
  const partOf = (some: Hunk[]): FilePart => ({
    file,
    hunks: some,
    rules,
    tokens: estimateTokens(numberedDiff(file, some)),
  })
  const whole = partOf(hunks)
  if (whole.tokens <= limit || hunks.length === 0 || file.status === 'deleted') return [whole]
  const pieces = hunks.flatMap(hunk => {
    const lines = hunk.lines.map(line => ({ line, tokens: estimateTokens(numberedLine(line)) + 1 }))
    const even = totalTokens(lines) / Math.ceil(totalTokens(lines) / limit)
    return chunkByTokens(lines, Math.min(limit, even * 1.1)).map(run => ({
      lines: run.map(({ line }) => line),
      tokens: totalTokens(run),
    }))
  })
  const changed = pieces.filter(piece => piece.lines.some(isChanged))
  return chunkByTokens(changed, limit).map(run => partOf(run.map(({ lines }) => ({ lines }))))
}

/** Whether the parts fit in one bundle, with room for all of their rules. */
function fitTogether(parts: FilePart[], limit: number): boolean {
  const edited = parts.filter(part => part.hunks.length > 0)
  if (edited.length > MAX_FILES || parts.length > MAX_PARTS || totalTokens(parts) > limit) return false
  const rules = [...new Set(parts.flatMap(part => part.rules))]
  return rulesWithinBudget(rules).length === rules.length
}

/** Merges each group into the previous one whenever the two fit in one bundle. */
function mergeAdjacent(runs: FilePart[][], limit: number): FilePart[][] {
  const result: FilePart[][] = []
  for (const run of runs) {
    const last = result.at(-1)
    if (last && fitTogether([...last, ...run], limit)) last.push(...run)
    else result.push([...run])
  }
  return result
}

/** Keeps a group of related parts together where it fits, and lets small groups share a conversation. */
export function packBundles(groups: FilePart[][], limit: number): Bundle[] {
  const alone = (part: FilePart): FilePart[] => [part]
  const packed = groups.flatMap(group => mergeAdjacent(group.map(alone), limit))
  return mergeAdjacent(packed, limit).map(bundleOf)
}

/** Splits a bundle that was too long for the model in two. Returns no bundles if it cannot be split. */
export function halveBundle({ parts, tokens }: Bundle): Bundle[] {
  const [only] = parts
  const pieces = only && parts.length === 1 ? splitFile(only.file, only.hunks, only.rules, tokens * 0.6) : parts
  const middle = Math.ceil(pieces.length / 2)
  return pieces.length < 2 ? [] : [bundleOf(pieces.slice(0, middle)), bundleOf(pieces.slice(middle))]
}

function riskOf({ path, status }: ChangedFile, parts: number): number {
  if (parts > MAX_HANDWRITTEN_PARTS) return -1
  if (isProsePath(path) || status === 'deleted') return 0
  if (isTestPath(path)) return 1
  return SENSITIVE_PATH.test(path) ? 3 : 2
}

/** Orders bundles so that, if the budget runs out, huge files, documentation and tests are what goes unreviewed. */
export function sortByRisk(bundles: Bundle[]): Bundle[] {
  const parts = new Map<ChangedFile, number>()
  for (const { file } of bundles.flatMap(bundle => bundle.parts)) parts.set(file, (parts.get(file) ?? 0) + 1)
  const risks = (bundle: Bundle): number[] => bundle.parts.map(({ file }) => riskOf(file, parts.get(file) ?? 1))
  const risk = new Map(bundles.map(bundle => [bundle, Math.max(...risks(bundle))]))
  return bundles.toSorted((a, b) => (risk.get(b) ?? 0) - (risk.get(a) ?? 0))
}

/** Returns each bundle's shard number, from 1. Bundles are placed largest first, each in the lightest shard. */
export function assignShards(weights: number[], count: number): number[] {
  const loads = Array<number>(count).fill(0)
  const shards = Array<number>(weights.length).fill(0)
  for (const [index, weight] of [...weights.entries()].sort((a, b) => b[1] - a[1])) {
    const lightest = loads.indexOf(Math.min(...loads))
    loads[lightest] = (loads[lightest] ?? 0) + weight
    shards[index] = lightest + 1
  }
  return shards
}
