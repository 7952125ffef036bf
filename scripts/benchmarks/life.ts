// What later pushes cost and repeat, with the Action against a loopback GitHub.
// With --live, five pushes go to the model in PLUMBLINE_BASE_URL, PLUMBLINE_MODEL and PLUMBLINE_API_KEY instead.
import { measureCost } from './life/cost.ts'
import { runLive } from './life/live.ts'
import { measureRepeats } from './life/repeats.ts'

if (process.argv.includes('--live')) await runLive(process.env)
else {
  await measureCost(60)
  await measureCost(20)
  await measureRepeats({ compares: true })
  await measureRepeats({ compares: false })
}
