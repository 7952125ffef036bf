/** What another tool says about some lines. All of its text is untrusted. */
interface Warning {
  tool: string
  /** Empty if the tool names none. */
  rule: string
  message: string
  path: string
}

/** A result of a SARIF file. Its `path` is as the tool wrote it. */
export interface LinterResult extends Warning {
  startLine: number
  endLine: number
  level: string
}

/** The results of one run of one tool. */
export interface LinterRun {
  /** The SARIF file, relative to the repository's root if it is in there. */
  file: string
  results: LinterResult[]
  /** The tool says that it could not check everything. */
  hasFailed?: boolean | undefined
}

export interface LinterResults {
  runs: LinterRun[]
  /** The folder that the repository is checked out in. */
  root: string
  /** The merge of the head into its base, if that is checked out. The linters may have run on it. */
  mergeCommit?: string | undefined
  /** Names the files that could not be read. */
  notes: string[]
}

export const unusedResultsNote = (location: string, problem: string): string =>
  `Some \`linter-results\` were not used: \`${location}\` ${problem}`

/** A linter's result on changed lines, masked and cut, for the reviewer to check. */
export interface Lead extends Warning {
  /** Unique within a change. It stays the same when the lines move. */
  id: string
  /** The first changed line that it is about. */
  line: number
  /** The other line that may be meant, when it is unknown which commit the linter ran on. */
  otherLine?: number | undefined
}

/** The linter whose warning a finding confirms. */
export interface Credit {
  tool: string
  rule?: string | undefined
}

/** A linter is credited only if the model named a lead that it was shown, in the finding's own file. */
export function creditFor(named: string | undefined, path: string, shown: Lead[]): Credit | undefined {
  const lead = shown.find(lead => lead.path === path && named?.includes(lead.id))
  return lead && { tool: lead.tool, rule: lead.rule || undefined }
}

export const creditName = ({ tool, rule }: Credit): string => (rule ? `${tool} ${rule}` : tool)
