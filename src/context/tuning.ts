/** Added context may take this share of a bundle's own tokens, or `CONTEXT_FLOOR_TOKENS` if that is more. */
export const CONTEXT_SHARE = 0.6
export const CONTEXT_FLOOR_TOKENS = 1800
/** Enclosing code may take only this share of the context budget, or it would crowd out everything else. */
export const ENCLOSING_SHARE = 0.65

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
  smallFile: 45,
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
  header: 8,
  comment: 8,
  shortScope: 50,
  scope: 150,
  smallFile: 80,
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
