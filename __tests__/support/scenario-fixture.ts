import { expect, onTestFinished, test } from 'vitest'
import { FORGES, type ForgeName, type ScenarioOptions, startScenario } from './scenario.ts'

/** Spares a process for each run. It is loaded only by the tests that use it. */
const inThisProcess: ScenarioOptions['command'] = async (args, { env } = {}) => {
  const [{ captured, plumbline }, { reportError }] = await Promise.all([
    import('../cli/in-process.ts'),
    import('../../src/cli/options.ts'),
  ])
  return plumbline(args, env).catch(error => captured(async () => reportError(error)))
}

/** A scene that ends with the test, which fails if a request broke the forge's API. */
export async function scenarioFor(options: ScenarioOptions) {
  const scenario = await startScenario({ command: inThisProcess, ...options })
  onTestFinished(async () => {
    await scenario.close()
    expect(scenario.site.violations).toEqual([])
  })
  return scenario
}

/** One test, which runs on GitHub and on GitLab. */
export function testOnBothForges(name: string, body: (forge: ForgeName) => Promise<void>, timeout?: number) {
  for (const forge of FORGES) test(`${name} (${forge})`, () => body(forge), timeout)
}
