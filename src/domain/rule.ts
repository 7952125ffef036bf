import type { Lens } from './finding.ts'

/** Highest first. */
export const TIERS = ['ad hoc', 'project', 'global', 'built-in'] as const
export type Tier = (typeof TIERS)[number]

export interface Rule {
  /** Where a reader finds it: a path in the repository, or a built-in rule's name. */
  source: string
  tier: Tier
  text: string
  /** The files it applies to, in words for the model. Absent when that is all of them, or plain from the text. */
  scope?: string | undefined
  appliesTo(path: string): boolean
  lens?: Lens | undefined
  /** For the files it applies to: hide the rules of every lower tier, or all of them but the built-in ones. */
  hides?: 'lower' | 'lower-custom' | undefined
  /** Applies only to files that no other rule of its tier covers. */
  fallback?: boolean | undefined
  /** An instruction file, written for another tool. */
  forAssistants?: boolean | undefined
  /** The file was too long to give whole. */
  cut?: boolean | undefined
  /** The tokens that it shares in one request with the other built-in rules, or with the team's others. */
  budget?: number | undefined
}

export interface TextFile {
  path: string
  text: string
}

/** The files of one tier that lie outside the project's own rule folder. */
export interface RuleFolder {
  /** Tells the reader why there are no files. */
  note?: string
  files: TextFile[]
  /** Reads a file that a `rule.json` among them names. */
  read(path: string): Promise<string | undefined>
}

export interface OutsideRules {
  adHoc: RuleFolder[]
  global: RuleFolder[]
  builtIn: RuleFolder[]
}

/** Which files of a folder are rules. */
export const isRuleFile = (path: string): boolean =>
  /\.(md|markdown)$|(^|\/)rule\.json$/i.test(path) && !/(^|\/)(readme\.md$|\.git\/)/i.test(path)
