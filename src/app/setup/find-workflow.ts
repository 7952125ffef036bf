import { z } from 'zod'
import { parseYaml } from '../../config/yaml.ts'
import type { Snapshot } from '../../domain/repository.ts'

const WORKFLOW_PATH = /^\.github\/workflows\/[^/]+\.ya?ml$/
const NAME = /plumbline/i

const Step = z.object({ uses: z.string().default(''), with: z.record(z.string(), z.unknown()).nullish() })
const Job = z.object({ permissions: z.unknown().optional(), steps: z.array(Step).default([]) })
const Workflow = z.object({ permissions: z.unknown().optional(), jobs: z.record(z.string(), Job) })

export interface PlumblineStep {
  path: string
  uses: string
  inputs: Record<string, unknown>
  /** Those of the job, or else of the workflow. */
  permissions: unknown
}

/** Finds the first step of a workflow that runs Plumbline. It throws if a workflow that names Plumbline is not YAML. */
export async function findPlumblineStep(snapshot: Snapshot): Promise<PlumblineStep | undefined> {
  for (const path of (await snapshot.paths()).filter(each => WORKFLOW_PATH.test(each))) {
    const text = (await snapshot.read(path)) ?? ''
    const workflow = NAME.test(path + text) ? Workflow.safeParse(parseYaml(path, text)).data : undefined
    for (const { steps, permissions = workflow?.permissions } of Object.values(workflow?.jobs ?? {})) {
      // A company's copy of the Action may have another name.
      const step = steps.find(each => NAME.test(each.uses) || (NAME.test(path) && each.with?.model))
      if (step) return { path, uses: step.uses, inputs: step.with ?? {}, permissions }
    }
  }
  return undefined
}
