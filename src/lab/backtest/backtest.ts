import pLimit from 'p-limit'
import { planReview } from '../../app/plan-review.ts'
import { estimateCost, previewOf } from '../../app/preview.ts'
import { resolveSettings, type Settings } from '../../config/settings.ts'
import { sumBy } from '../../domain/collections.ts'
import { sumCosts } from '../../domain/cost.ts'
import type { Prices } from '../../domain/model.ts'
import { type Benchmark, isReviewed, reviewStep, stepSucceeds } from '../bench/bench.ts'
import type { Grader } from '../bench/judge.ts'
import type { OpenPull, RunSetup } from '../bench/review.ts'
import { type Case, isConfirmed } from './cases.ts'
import { type Confirmations, confirmLink, SHOWN } from './confirm.ts'
import { judgeCase, verdictKey } from './judge.ts'
import type { OpenLink } from './link-view.ts'

/** Rough sizes of a request to confirm, without the change's diff, and of a request to judge. */
const TYPICAL_TOKENS = { confirm: 3500, judge: 1500, diff: 4000 }

/** The work to do. A step is skipped when its `confirmer`, `runConfig` or `judge` is undefined. */
export interface Backtest extends Omit<Benchmark, 'auditor'> {
  confirmations: Confirmations
  confirmer: Grader | undefined
  openLink(one: Case): Promise<OpenLink>
  onCaseDone: () => void
}

async function using<Opened extends { close(): void }, Result>(
  opening: Promise<Opened>,
  work: (opened: Opened) => Promise<Result>,
): Promise<Result> {
  const opened = await opening
  return work(opened).finally(() => opened.close())
}

async function backtestCase(work: Backtest, link: Case): Promise<boolean> {
  const { confirmations, confirmer, runConfig, judge, results, runs, log } = work
  if (confirmer && !isConfirmed(link)) {
    const isAnswered = await stepSucceeds(work, link, 'confirm', async () => {
      const known = confirmations.by(confirmer.settings.model, link)
      const answer = known ?? (await using(work.openLink(link), opened => confirmLink(confirmer, link, opened)))
      confirmations.save(link, answer)
      if (!known) log(`${link.id}: ${answer.verdict === 'confirmed' ? 'confirmed' : `rejected (${answer.verdict})`}`)
    })
    if (!isAnswered) return false
  }
  const one = confirmations.confirmed(link)
  if (!one) return true
  const reviewed = await stepSucceeds(work, one, 'review', async () => {
    if (!runConfig || isReviewed(results, runConfig, one)) return
    await using(work.open(one), opened => reviewStep(work, runConfig, one, () => Promise.resolve<OpenPull>(opened)))
  })
  const findings = [...results.runs(runs, one).values()].flatMap(outcome => outcome.findings)
  return (await stepSucceeds(work, one, 'judge', () => judge && judgeCase(judge, results, one, findings))) && reviewed
}

/** Confirms, reviews and judges whatever has no stored result yet. Returns whether every step succeeded. */
export async function backtest(work: Backtest, cases: Case[]): Promise<boolean> {
  const done = await pLimit(work.jobs).map(cases, async one => {
    const isDone = await backtestCase(work, one)
    if (!work.signal.aborted) work.onCaseDone()
    return isDone
  })
  return done.every(Boolean)
}

/** `cost` is in dollars, and absent if a price is not known. */
export type Estimate = Record<
  'confirm' | 'review' | 'judge',
  { cases: number; tokens: number; cost?: number | undefined }
>

/** What the work that is left would send, if every link were confirmed. For a review, only the first requests count. */
export async function estimateSpend(
  work: Pick<Backtest, 'confirmations' | 'results' | 'runs' | 'open' | 'jobs' | 'signal'>,
  steps: { confirm: boolean; review: RunSetup | undefined; judge: boolean; judgeModel: string | undefined },
  links: Case[],
  prices: { review: (settings: Settings) => Prices; judge: Prices },
): Promise<Estimate> {
  const { confirmations, results, runs } = work
  const { review, judgeModel } = steps
  const isUndecided = (one: Case): boolean =>
    !isConfirmed(one) && !(judgeModel ? confirmations.by(judgeModel, one) : confirmations.of(one))
  const undecided = steps.confirm ? links.filter(isUndecided) : []
  const cases = [
    ...undecided,
    ...links.filter(one => !undecided.includes(one)).flatMap(one => confirmations.confirmed(one) ?? []),
  ]
  const unreviewed = review ? cases.filter(one => !isReviewed(results, review, one)) : []
  const planned = await pLimit(work.jobs).map(unreviewed, async one => {
    if (!review || work.signal.aborted) return []
    const planning = using(work.open(one), async ({ settingsFile, ...opened }) => {
      const settings = resolveSettings(review.given, settingsFile)
      const plan = await planReview({ ...opened, externalRules: review.externalRules }, settings, {
        without: review.without,
      })
      return [await previewOf(plan, settings, prices.review(settings))]
    })
    // A change that cannot be planned costs nothing, and its review reports the error.
    return planning.catch(() => [])
  })
  const isUnjudged = (one: Case): boolean => {
    const verdicts = results.grades('catch', one)[0]?.entries ?? {}
    const findings = [...results.runs(runs, one).values()].flatMap(outcome => outcome.findings)
    return unreviewed.includes(one) || findings.some(finding => !(verdictKey(one, finding) in verdicts))
  }
  const unjudged = steps.judge ? cases.filter(isUnjudged) : []
  const confirmTokens = ({ entry }: Case): number =>
    TYPICAL_TOKENS.confirm + Math.min(entry.diff_tokens ?? TYPICAL_TOKENS.diff, SHOWN.change.tokens)
  const grading = async (sizes: number[]): Promise<Estimate['judge']> => ({
    cases: sizes.length,
    tokens: sumBy(sizes, tokens => tokens),
    cost: await estimateCost(
      sizes.map(tokens => ({ tokens })),
      prices.judge,
    ),
  })
  const previews = planned.flat().filter(({ bundles }) => bundles > 0)
  return {
    confirm: await grading(undecided.map(confirmTokens)),
    review: {
      cases: unreviewed.length,
      tokens: sumBy(previews, preview => preview.estimatedTokens),
      cost: previews.length > 0 ? sumCosts(previews.map(preview => preview.estimatedCost)) : undefined,
    },
    judge: await grading(unjudged.map(() => TYPICAL_TOKENS.judge)),
  }
}
