import type { Lens } from './finding.ts'

/** Highest first. */
export const TIERS = ['ad hoc', 'project', 'global', 'built-in'] as const
export type Tier = (typeof TIERS)[number]

export interface Rule {
  /** Where a reader finds it: a path in the repository, or a built-in rule's name. */
  source: string
  tier: Tier
  text: string
  /** Describes its files for the model. Absent if it applies to all files, or if its text says which. */
  scope?: string | undefined
  appliesTo(path: string): boolean
  lens?: Lens | undefined
  /** For its files, it hides the rules of all lower tiers, or with `lower-custom` all but the built-in rules. */
  hides?: 'lower' | 'lower-custom' | undefined
  /** Applies only to files that no other rule of its tier covers. */
  fallback?: boolean | undefined
  /** It comes from an instruction file that was written for another tool, such as `AGENTS.md`. */
  forAssistants?: boolean | undefined
  /** The text was shortened to fit. */
  cut?: boolean | undefined
  /** The token budget in one request, which built-in rules share with each other, as do the team's rules. */
  budget?: number | undefined
}

export interface TextFile {
  path: string
  text: string
}

/** Rule files from outside the project's own rule folder. */
export interface RuleFolder {
  /** Tells the report's reader why there are no files. */
  note?: string
  files: TextFile[]
  /** Reads a file that one of the rule files refers to. */
  read(path: string): Promise<string | undefined>
}

export interface ExternalRules {
  adHoc: RuleFolder[]
  global: RuleFolder[]
  builtIn: RuleFolder[]
}

/** Which files of a folder are rules. */
export const isRuleFile = (path: string): boolean =>
  /\.(md|markdown)$|(^|\/)rule\.json$/i.test(path) && !/(^|\/)(readme\.md$|\.git\/)/i.test(path)
