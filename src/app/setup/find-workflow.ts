import { z } from 'zod'
import { parseYaml } from '../../config/yaml.ts'
import type { Snapshot } from '../../domain/repository.ts'

const WORKFLOW_PATH = /^\.github\/workflows\/[^/]+\.ya?ml$/

const Step = z.object({ uses: z.string().default(''), with: z.record(z.string(), z.unknown()).nullish() })
const Workflow = z.object({ jobs: z.record(z.string(), z.object({ steps: z.array(Step).default([]) })) })

export interface PlumblineStep {
  path: string
  inputs: Record<string, unknown>
}

/** Finds the first step of a workflow that runs Plumbline. It throws if a workflow that names Plumbline is not YAML. */
export async function findPlumblineStep(snapshot: Snapshot): Promise<PlumblineStep | undefined> {
  for (const path of (await snapshot.paths()).filter(each => WORKFLOW_PATH.test(each))) {
    const text = (await snapshot.read(path)) ?? ''
    if (!/plumbline/i.test(text)) continue
    const steps = Object.values(Workflow.safeParse(parseYaml(path, text)).data?.jobs ?? {}).flatMap(job => job.steps)
    const step = steps.find(({ uses }) => /plumbline/i.test(uses))
    if (step) return { path, inputs: step.with ?? {} }
  }
  return undefined
}
