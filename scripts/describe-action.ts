// Writes action.yml from the settings schema, and docs/reference/inputs.md from action.yml.
import fs from 'node:fs'
import path from 'node:path'
import { parse, stringify } from 'yaml'
import { defaultOf, type SettingName, SETTINGS, settingsFor } from '../src/config/settings.ts'

const OUTPUTS = {
  status: '`complete`, `partial`, `failed` or `skipped`.',
  findings: 'The number of findings that stand, minor ones included.',
  cost: "This run's estimated cost in US dollars. Empty if it is not known, or if the run made no request.",
  'sarif-file': 'The path of the SARIF file.',
  'report-file': 'The path of the JSON report.',
}

type Described = Record<string, { description: string }>

/** A default in action.yml would look like a given input, and would win over the settings file. */
function input(name: SettingName): { description: string; default?: string } {
  const [{ description }, fallback] = [SETTINGS[name], defaultOf(name)]
  if (name === 'github-token') return { description, default: '${{ github.token }}' }
  const isShown = typeof fallback === 'string' || typeof fallback === 'number' || typeof fallback === 'boolean'
  return { description: isShown ? `${description} Default: \`${fallback}\`.` : description }
}

const action = {
  name: 'Plumbline',
  description: 'Reviews pull requests with any language model, and writes SARIF.',
  branding: { icon: 'anchor', color: 'gray-dark' },
  inputs: Object.fromEntries(settingsFor('action').map(name => [name, input(name)])),
  outputs: Object.fromEntries(Object.entries(OUTPUTS).map(([name, description]) => [name, { description }])),
  runs: { using: 'node24', main: 'dist/index.js' },
}

function page({ inputs, outputs }: { inputs: Described; outputs: Described }): string {
  const mark = (name: string, ...places: Parameters<typeof settingsFor>[0][]): string =>
    places.flatMap(settingsFor).includes(name as SettingName) ? 'yes' : ''
  const inputRows = Object.entries(inputs).map(
    ([name, { description }]) =>
      `| \`${name}\` | ${description} | ${mark(name, 'command', 'pull-request')} | ${mark(name, 'file')} |`,
  )
  const outputRows = Object.entries(outputs).map(([name, { description }]) => `| \`${name}\` | ${description} |`)
  return `<!-- Written by \`npm run bundle\` from action.yml. -->

# Inputs and outputs

The Action needs \`model\`, and \`api-key\` and \`base-url\` as [your provider](providers.md) requires.

The last two columns say whether an input is also a flag of \`plumbline review\`, such as \`--min-severity low\`, or a key of
the settings file, such as \`min-severity: low\`. An input or flag wins over the file.

The settings file is \`.github/plumbline.yml\` or \`.yaml\`, and a pull request uses the one on its base branch. Its keys may be
in any letter case, with \`_\` for \`-\`. An unknown key is an error. Only the file can hold
[\`overrides\`](../guides/tuning.md#set-effort-and-gates-by-path), which win over an input for their paths.

| Input | Meaning | Flag | File |
| --- | --- | --- | --- |
${inputRows.join('\n')}

| Output | Meaning |
| --- | --- |
${outputRows.join('\n')}
`
}

export function describeAction(root: string): void {
  const metadata = stringify(action, { lineWidth: 0, singleQuote: true })
  fs.writeFileSync(
    path.join(root, 'action.yml'),
    `# Written by \`npm run bundle\` from src/config/settings.ts.\n${metadata}`,
  )
  fs.writeFileSync(path.join(root, 'docs/reference/inputs.md'), page(parse(metadata) as Parameters<typeof page>[0]))
}
