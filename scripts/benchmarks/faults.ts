// Reviews pull requests with planted bugs while model and forge calls fail, and counts the damage. On GitHub it runs the
// built Action, and on GitLab the built command.
// Usage: npx node scripts/benchmarks/faults.ts [--forge github|gitlab] [--reviews 200] [--rate 0.2] [--seed 1] [--jobs 24]
import { parseArgs } from 'node:util'
import pLimit from 'p-limit'
import { FORGES } from '../../__tests__/support/scenario.ts'
import { judge, proveChecks } from './fault-checks.ts'
import { faultyReview } from './fault-review.ts'

const option = (value: string) => ({ type: 'string', default: value }) as const
const { values } = parseArgs({
  options: {
    forge: option('github'),
    reviews: option('200'),
    rate: option('0.2'),
    seed: option('1'),
    jobs: option('24'),
  },
})
const forge = FORGES.find(name => name === values.forge)
if (!forge) throw new Error(`--forge is one of ${FORGES.join(', ')}.`)

const counts = new Map<string, number>()
const count = (what: string, by = 1) => void counts.set(what, (counts.get(what) ?? 0) + by)
const started = Date.now()

const control = await faultyReview(forge, 'control', 0, count)
console.log(`The checks noticed all ${proveChecks(control.first)} ways in which a sound review was spoiled.`)

const seeds = Array.from({ length: Number(values.reviews) }, (_, index) => `${values.seed}/${index}`)
await pLimit(Number(values.jobs)).map(seeds, async seed => {
  const { first, rerun, violations } = await faultyReview(forge, seed, Number(values.rate), count)
  const verdicts = [first, rerun].flatMap(observation => (observation ? judge(observation) : []))
  const worst = (check: keyof (typeof verdicts)[number]) => Math.max(...verdicts.map(verdict => verdict[check]))
  const damage = {
    'findings lost': worst('lost'),
    'posted twice': worst('twice'),
    'incomplete reviews reported complete': worst('falselyComplete'),
    're-runs that did not finish the review': Number(rerun?.step.passed === false),
    "requests that break the forge's API": violations.length,
  }
  for (const [what, amount] of Object.entries(damage)) count(`DAMAGE: ${what}`, amount)
  if (Object.values(damage).some(Boolean)) {
    process.exitCode = 1
    console.error(`Review ${seed}:`, damage, first.step.errors, rerun?.step.errors ?? '')
  }
  count('reviews')
  if (counts.get('reviews')! % 20 === 0) console.error(`${counts.get('reviews')} of ${seeds.length} done`)
  count(`reviews ${first.step.status}`)
  count('reviews run again without faults', Number(!!rerun))
  count('findings planted', first.planted.length)
  count('findings handed in under faults', first.handedIn.length)
  count('findings only in the job summary or log of a failed step, until the re-run', worst('diverted'))
})

for (const [what, amount] of [...counts].sort(([a], [b]) => a.localeCompare(b, 'en')))
  console.log(`${String(amount).padStart(6)}  ${what}`)
console.log(`${seeds.length} reviews, seed ${values.seed}, in ${Math.round((Date.now() - started) / 1000)} s`)
