import { z } from 'zod'
import { parseYaml } from '../../config/yaml.ts'
import type { Snapshot } from '../../domain/repository.ts'

const WORKFLOW_PATH = /^\.github\/workflows\/[^/]+\.ya?ml$/
const NAME = /plumbline/i

const Step = z.object({ uses: z.string().default(''), with: z.record(z.string(), z.unknown()).nullish() })
const Job = z.object({ permissions: z.unknown().optional(), steps: z.array(Step).default([]) })
const Workflow = z.object({ permissions: z.unknown().optional(), jobs: z.record(z.string(), Job) })

/** What runs Plumbline on either forge. `inputs` has the settings that it gives, by name. */
export interface CiJob {
  path: string
  inputs: Record<string, unknown>
}

export interface PlumblineStep extends CiJob {
  uses: string
  /** Those of the job, or else of the workflow. */
  permissions: unknown
}

/** Finds the steps of all workflows that run Plumbline. It throws if a workflow that names Plumbline is not YAML. */
export async function findPlumblineSteps(snapshot: Snapshot): Promise<PlumblineStep[]> {
  const found: PlumblineStep[] = []
  for (const path of (await snapshot.paths()).filter(each => WORKFLOW_PATH.test(each))) {
    const text = (await snapshot.read(path)) ?? ''
    const workflow = NAME.test(path + text) ? Workflow.safeParse(parseYaml(path, text)).data : undefined
    for (const { steps, permissions = workflow?.permissions } of Object.values(workflow?.jobs ?? {})) {
      // A company's copy of the Action may have another name.
      const ours = steps.filter(each => NAME.test(each.uses) || (NAME.test(path) && each.with?.model))
      found.push(...ours.map(step => ({ path, uses: step.uses, inputs: step.with ?? {}, permissions })))
    }
  }
  return found
}
