export const result = (uri: string, startLine: number, rest: object = {}, artifact: object = {}) => ({
  ruleId: 'B023',
  message: { text: 'The loop variable is not bound.' },
  locations: [{ physicalLocation: { artifactLocation: { uri, ...artifact }, region: { startLine } } }],
  ...rest,
})

export const sarif = (results: object[], run: object = {}) =>
  JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'ruff' } }, results, ...run }] }, null, 2)

/** The lines of a prompt's list of leads, each split into its id and the rest. */
export const leadsIn = (prompt: string) =>
  (/<linter_warnings>\n([^]*?)\n<\/linter_warnings>/.exec(prompt)?.[1]?.split('\n') ?? []).map(line => ({
    id: line.slice(0, 8),
    text: line.slice(9),
  }))
