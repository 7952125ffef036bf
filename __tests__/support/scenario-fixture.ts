import { expect, onTestFinished } from 'vitest'
import { type ScenarioOptions, startScenario } from './scenario.ts'

/** A scene that ends with the test, which fails if a request broke GitHub's API description. */
export async function scenarioFor(options: ScenarioOptions) {
  const scenario = await startScenario(options)
  onTestFinished(async () => {
    await scenario.close()
    expect(scenario.github.violations).toEqual([])
  })
  return scenario
}
