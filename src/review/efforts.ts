import type { Effort, Settings } from '../config/settings.ts'
import { isEmbedded, MODEL_ROLES } from '../domain/model.ts'
import { critic } from '../reflect/critic.ts'
import { reflection } from '../reflect/reflection.ts'
import type { EffortProfile } from './pass.ts'
import { readAsPanel } from './readers/panel.ts'
import { readByHunk } from './readers/per-hunk.ts'
import { CATEGORIES } from './readers/revagent.ts'
import { readAlone } from './readers/single.ts'
import { readWithSmallModel } from './readers/small-model.ts'
import { ALL_TOOLS, PAPER_TOOLS, STANDARD_TOOLS } from './tools/lookup-tools.ts'

const PROFILES: Record<Effort, EffortProfile> = {
  fast: {
    unit: 'bundle',
    read: readAlone,
    passes: [reflection({ findings: 'inline', diff: 'nearby' })],
    context: 'minimal',
  },
  standard: {
    unit: 'bundle',
    read: readAlone,
    passes: [reflection({ findings: 'inline', diff: 'nearby' })],
    tools: { lookups: STANDARD_TOOLS, maxTurns: 20 },
    context: 'wide',
  },
  deep: {
    unit: 'bundle',
    read: readAsPanel,
    passes: [critic, reflection({ findings: 'inline', diff: 'nearby' })],
    tools: { lookups: ALL_TOOLS, maxTurns: 20 },
    context: 'wide',
    modelRoles: MODEL_ROLES,
  },
  paper: {
    unit: 'file',
    read: readAlone,
    passes: [reflection({ findings: 'all', diff: 'whole' })],
    tools: { lookups: PAPER_TOOLS, maxTurns: 30 },
    context: 'none',
  },
  revagent: {
    unit: 'bundle',
    read: readByHunk,
    passes: [],
    context: 'none',
    modelRoles: [...CATEGORIES, 'critic'],
    ignoresRules: true,
    skipsDeleted: true,
    onlyReviews: true,
  },
}

/** `fast` with the embedded model. That model removes true findings as readily as false ones, so it checks none. */
const FAST_EMBEDDED: EffortProfile = {
  unit: 'bundle',
  read: readWithSmallModel,
  passes: [],
  context: 'narrow',
  mergesOnlyIdentical: true,
  onlyReviews: true,
}

/** What a benchmark can switch off to measure its worth: the related code, and each pass. */
export const OPTIONAL_STEPS = [
  'context',
  ...new Set(Object.values(PROFILES).flatMap(({ passes }) => passes.map(pass => pass.name))),
]

export function profileOf(
  { effort, model }: Pick<Settings, 'effort' | 'model'>,
  without: string[] = [],
): EffortProfile {
  const profile = effort === 'fast' && isEmbedded(model) ? FAST_EMBEDDED : PROFILES[effort]
  return {
    ...profile,
    context: without.includes('context') ? 'none' : profile.context,
    passes: profile.passes.filter(pass => !without.includes(pass.name)),
  }
}
