// Puts a dataset's own comments through reflection, and counts what it removes.
import { Command } from 'commander'
import pLimit from 'p-limit'
import { readTextFile } from '../../src/adapters/files.ts'
import { planReview } from '../../src/app/plan-review.ts'
import { startSession } from '../../src/app/session.ts'
import { createPullOpener } from '../../src/cli/lab/bench-sources.ts'
import { addSettingFlags, givenSettings } from '../../src/cli/options.ts'
import { resolveSettings } from '../../src/config/settings.ts'
import type { Bundle } from '../../src/domain/bundle.ts'
import { isOnSide, numberOn, overlaps } from '../../src/domain/change.ts'
import { messageOf } from '../../src/domain/errors.ts'
import type { DroppedFinding, Finding } from '../../src/domain/finding.ts'
import { dropWithReasons } from '../../src/findings/listing.ts'
import { formatLocation, type ReviewComment } from '../../src/lab/bench/comment.ts'
import { type Pull, readDataset, selectPulls } from '../../src/lab/bench/dataset.ts'
import { reflect } from '../../src/reflect/reflection.ts'
import { sanitizeLog } from '../../src/report/sanitize.ts'
import { oneLine, table } from '../../src/report/text.ts'
import { titleFrom } from '../../src/review/replies/claims.ts'
import { servicesFor, scannerFor } from '../../src/shell/wiring.ts'

const command = new Command('filters')
  .argument('<dataset...>', "Files in AACR-Bench's format. Each gets a row.")
  .option('--repos <dir>', 'As for bench.')
  .option('--only <text>', 'As for bench.', (text, earlier: string[]) => [...earlier, text], [])
addSettingFlags(command).parse()
const flags = command.opts<{ repos?: string; only: string[] }>()

interface Removals {
  checked: number
  reflection: DroppedFinding[]
}

const linesOf = (bundle: Bundle, { path }: ReviewComment) =>
  bundle.parts.filter(part => part.file.path === path).flatMap(part => part.hunks.flatMap(hunk => hunk.lines))

const firstLineIn = (bundle: Bundle, comment: ReviewComment) =>
  linesOf(bundle, comment).find(line => {
    const number = numberOn(line, comment.side)
    return isOnSide(line, comment.side) && overlaps(comment, { startLine: number, endLine: number })
  })

function asFinding(bundle: Bundle, comment: ReviewComment): Finding {
  const [line, title] = [firstLineIn(bundle, comment), titleFrom(comment.text)]
  return {
    ...comment,
    headLine: comment.side === 'LEFT' ? line?.newLine : undefined,
    lens: 'bugfix',
    severity: 'medium',
    title,
    message: comment.text.startsWith(title) ? comment.text.slice(title.length).trim() : comment.text,
    state: 'new',
    fingerprint: '',
    code: '',
    inDiff: !!line,
  }
}

async function filtered(pull: Pull): Promise<Removals[]> {
  const given = givenSettings(command, process.env)
  const opened = await createPullOpener(flags.repos, scannerFor(resolveSettings(given), process.env), process.env)(pull)
  try {
    const settings = resolveSettings(given, opened.settingsFile)
    const plan = await planReview({ ...opened, externalRules: { adHoc: [], global: [], builtIn: [] } }, settings)
    const { context } = startSession(plan, settings, servicesFor(settings, process.env))
    const homeOf = (comment: ReviewComment) =>
      plan.bundles.find(bundle => firstLineIn(bundle, comment)) ??
      plan.bundles.find(bundle => linesOf(bundle, comment).length > 0)
    return await Promise.all(
      plan.bundles.map(async bundle => {
        const findings = pull.references.filter(one => homeOf(one) === bundle).map(one => asFinding(bundle, one))
        const removed = await reflect(
          context.model,
          findings,
          bundle.parts,
          settings.effort === 'paper' ? 'whole' : 'nearby',
        )
        return { checked: findings.length, reflection: dropWithReasons(findings, removed).dropped }
      }),
    )
  } finally {
    opened.close()
  }
}

async function measure(): Promise<string> {
  const datasets = command.args.map(file => ({ file, pulls: readDataset(readTextFile(file)) }))
  const chosen = selectPulls(
    datasets.flatMap(({ pulls }) => pulls),
    flags.only,
  )
  const results = await pLimit(12).map(chosen, async pull => ({ pull, bundles: await filtered(pull) }))
  const removed = results.flatMap(({ pull, bundles }) =>
    bundles
      .flatMap(({ reflection }) => reflection)
      .map(one => {
        const file = datasets.find(({ pulls }) => pulls.includes(pull))?.file
        return `${file} ${pull.id} ${formatLocation({ ...one, text: '' })} ${one.title}\n  ${oneLine(one.reason)}\n`
      }),
  )
  const rows = datasets.map(({ file, pulls }) => {
    const own = results.filter(({ pull }) => pulls.includes(pull))
    const total = (of: (bundle: Removals) => number) =>
      String(own.flatMap(({ bundles }) => bundles).reduce((sum, bundle) => sum + of(bundle), 0))
    const comments = String(own.flatMap(({ pull }) => pull.references).length)
    return [file, comments, total(one => one.checked), total(one => one.reflection.length)]
  })
  const heading = ['Dataset', 'Comments', 'In reviewed files', 'Removed by reflection']
  return `${removed.join('')}\n${table([heading, ...rows])}`
}

try {
  console.log(sanitizeLog(await measure()))
} catch (error) {
  console.error(sanitizeLog(`error: ${oneLine(messageOf(error))}`))
  process.exitCode = 1
}
