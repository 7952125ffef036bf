/**
 * How much code is shown beside a diff. `none` is a few lines around each change. `minimal` and `narrow` add the most
 * useful related code. `wide` also shows every changed function whole, and each changed file that fits.
 */
export type ContextWidth = 'none' | 'minimal' | 'narrow' | 'wide'

/** Added context may take `share` times a bundle's own tokens, or `floor` tokens if that is more. */
const BUDGETS: Record<ContextWidth, { share: number; floor: number }> = {
  none: { share: 0.6, floor: 1800 },
  minimal: { share: 0.15, floor: 600 },
  narrow: { share: 0.6, floor: 1800 },
  wide: { share: 0.6, floor: 3000 },
}

export const contextBudget = (width: ContextWidth, diffTokens: number): number =>
  Math.max(BUDGETS[width].floor, BUDGETS[width].share * diffTokens)

/** Enclosing code may take only this share of the context budget, or it would crowd out everything else. */
export const ENCLOSING_SHARE = 0.65
/** Related code gets at least this share of the budget, however long the changed functions are. */
export const MIN_OPTIONAL_SHARE = 0.35

/** The priority of each kind of context. Higher ranks are added first. */
export const RANK = {
  incompleteSearch: 110,
  header: 100,
  note: 95,
  staleUse: 90,
  shortScope: 80,
  fieldUse: 78,
  window: 75,
  calledFunction: 70,
  usedValue: 68,
  scope: 60,
  counterpart: 55,
  caller: 52,
  usedType: 50,
  furtherStaleUse: 48,
  wholeFile: 45,
  wideWindow: 42,
  imports: 40,
  restOfFunction: 35,
  scopeComment: 32,
}
/** Subtracted from the rank of context for a test file. */
export const TEST_PENALTY = 35

/** Sizes, in lines. */
export const LINES = {
  window: 10,
  wideWindow: 25,
  /** Shown around a change in a language without a grammar, where the function around it may not be found. */
  unparsedWindow: 40,
  header: 8,
  comment: 8,
  shortScope: 50,
  scope: 150,
  smallFile: 80,
  /** No budget holds a longer file, so it is not worth measuring. */
  wholeFile: 1500,
  imports: 25,
  /** A definition this short is shown whole. A longer one shows its header and `definitionStart` more lines. */
  shortDefinition: 20,
  definitionStart: 6,
  wholeFunction: 50,
  aroundUse: 2,
}

/** Limits on the work done for one bundle. */
export const LIMITS = {
  parsedFiles: 24,
  parsedBaseFiles: 12,
  parsedOtherFiles: 16,
  readUseFiles: 24,
  usedNames: 50,
  changedNames: 16,
  definitionMatches: 1000,
  useMatches: 400,
  staleUses: 4,
  furtherStaleUses: 8,
  callers: 2,
  assignedFields: 8,
  fieldUses: 8,
}
