import { z } from 'zod'

const guideSchema = z.object({
  /** In reading order. A changed file that is in no group is listed after them. */
  groups: z.array(z.object({ title: z.string(), about: z.string(), paths: z.array(z.string()) })),
  /** Where to look hardest. */
  focus: z.array(z.object({ path: z.string(), why: z.string() })),
})
export type Guide = z.infer<typeof guideSchema>

/** A requirement is `unknown` when the code that the model saw cannot settle it. */
export const REQUIREMENT_STATUSES = ['met', 'unmet', 'unknown'] as const

const requirementSchema = z.object({
  text: z.string(),
  status: z.enum(REQUIREMENT_STATUSES),
  reason: z.string(),
  /** The changed files that the verdict rests on. */
  paths: z.array(z.string()),
})
export type Requirement = z.infer<typeof requirementSchema>

/** What a pull request's human reviewer is told besides the findings. */
export const overviewSchema = z.object({
  guide: guideSchema.optional(),
  /** Those of the linked issues. Absent if they were not checked. */
  requirements: z.array(requirementSchema).optional(),
  /** Hashes the files that this describes. Absent if it is out of date. */
  filesKey: z.string().optional(),
  /** Hashes what else the requirements were checked against. */
  issuesKey: z.string().optional(),
})
export type Overview = z.infer<typeof overviewSchema>

export const unmetRequirements = ({ requirements = [] }: Overview = {}): Requirement[] =>
  requirements.filter(({ status }) => status === 'unmet')
