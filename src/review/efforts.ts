import type { Effort, Settings } from '../config/settings.ts'
import { isEmbedded, MODEL_ROLES } from '../domain/model.ts'
import { CATEGORIES } from './readers/revagent.ts'

/** The passes that a benchmark can switch off to measure what each adds. */
export const PASSES = ['context', 'second-look', 'reflection'] as const
export type Pass = (typeof PASSES)[number]

export interface Profile {
  /** What is scheduled as one piece of work. */
  unit: 'bundle' | 'file'
  /** One reviewer for all lenses, a commentator for each, RevAgent's five for each hunk, or a small model. */
  readers: 'reviewer' | 'panel' | 'per-hunk' | 'small'
  /** Zero for a single answer without tools. */
  toolTurns: number
  passes: Pass[]
  /** The findings that go inline or all of them, with their lines, or all of them with the whole diff. */
  reflectsOn?: 'inline' | 'all' | 'whole-diff'
  skipsDeleted?: true
}

const PROFILES: Record<Effort, Profile> = {
  fast: { unit: 'bundle', readers: 'reviewer', toolTurns: 0, passes: ['context', 'reflection'], reflectsOn: 'all' },
  standard: { unit: 'bundle', readers: 'reviewer', toolTurns: 20, passes: [...PASSES], reflectsOn: 'inline' },
  deep: {
    unit: 'bundle',
    readers: 'panel',
    toolTurns: 20,
    passes: [...PASSES],
    reflectsOn: 'inline',
  },
  revagent: { unit: 'bundle', readers: 'per-hunk', toolTurns: 0, passes: [], skipsDeleted: true },
  paper: { unit: 'file', readers: 'reviewer', toolTurns: 30, passes: ['reflection'], reflectsOn: 'whole-diff' },
}

/** `fast` with the embedded model, whose reflection removes true findings as readily as false ones. */
const SMALL: Profile = { unit: 'bundle', readers: 'small', toolTurns: 0, passes: ['context'] }

export function profileOf({ effort, model }: Pick<Settings, 'effort' | 'model'>, without: Pass[] = []): Profile {
  const profile = effort === 'fast' && isEmbedded(model) ? SMALL : PROFILES[effort]
  return { ...profile, passes: profile.passes.filter(pass => !without.includes(pass)) }
}

/** The keys of `models` that a profile asks. */
export function modelRolesOf({ readers }: Profile): readonly string[] {
  return readers === 'panel' ? MODEL_ROLES : readers === 'per-hunk' ? [...CATEGORIES, 'critic'] : []
}
