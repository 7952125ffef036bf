import { misplacedSettingsNotes } from '../../config/misplaced-settings.ts'
import { readSettingsFile, settingsPaths } from '../../config/settings-file.ts'
import { parseSettings, resolveSettings, type Settings, settingsFor } from '../../config/settings.ts'
import { readProjectRules } from '../../dispatch/rules/sources.ts'
import { UsageError } from '../../domain/errors.ts'
import { scopeMatcher } from '../../domain/globs.ts'
import type { Snapshot } from '../../domain/repository.ts'
import { pluralize } from '../../report/text.ts'
import { checkGitLabJob, checkWorkflow } from './check-workflow.ts'
import { type Check, failedCheck } from './check.ts'
import { findGitLabJob } from './find-gitlab-job.ts'
import { type CiJob, findPlumblineSteps } from './find-workflow.ts'
import { GITLAB_CI_PATH } from './gitlab-job.ts'

/** The inputs that choose where a request goes and how it is sent. */
const CONNECTION = ['base-url', 'auth', 'protocol', 'headers', 'extra-body'] as const

const NO_JOB = 'No workflow or GitLab job here was found to run Plumbline. `plumbline init` writes one.'

/** A GitHub expression or a GitLab variable, whose value only the job knows. */
const isExpression = (value: unknown): boolean => /\$[{[A-Za-z_]/.test(String(value))

/** Reads those of the step's inputs that the settings file could set too. An address never comes from a file. */
function stepSettings({ path, inputs }: CiJob): Partial<Settings> {
  const plain = Object.entries(inputs).filter(([, value]) => !isExpression(value))
  const allowed: string[] = settingsFor('file').filter(name => settingsFor('action').includes(name))
  return parseSettings(
    Object.fromEntries(plain.filter(([name]) => allowed.includes(name))),
    name => `\`${name}\` in ${path}`,
  )
}

function requireConnection({ path, inputs }: CiJob, given: Partial<Settings>): void {
  const missing = CONNECTION.filter(name => inputs[name] && !given[name])
  if (missing.length === 0) return
  throw new UsageError(
    `${path} sets ${missing.map(name => `\`${name}\``).join(' and ')}, but your key goes only where you say. ` +
      `Pass the same here: ${missing.map(name => `--${name} ${name === 'auth' ? 'aws' : '...'}`).join(' ')}`,
  )
}

/** A mistyped path would leave its files without the gate that was meant for them. */
const unmatchedOverrides = ({ overrides = [] }: Partial<Settings>, paths: string[]): string[] =>
  overrides
    .flatMap(override => override.paths)
    .filter(glob => !paths.some(scopeMatcher([glob])))
    .map(glob => `No file matches ${glob} in \`overrides\`. Check its spelling.`)

const settingsNote = (text: string): Check => ({ subject: 'settings', result: 'note', text })

/**
 * Checks the settings, the rules and the workflow of a working tree. It also returns the settings that the model is
 * to be checked with, unless they could not be worked out.
 */
export async function checkRepository(
  tree: Snapshot,
  given: Partial<Settings>,
): Promise<{ checks: Check[]; settings?: Settings }> {
  const checks = (await misplacedSettingsNotes(tree)).map(settingsNote)
  let subject = 'settings'
  try {
    const file = await readSettingsFile(tree)
    const rules = (await readProjectRules(tree)).flatMap(set => set.rules)
    const [path] = await settingsPaths(tree)
    const read = path ? `${path} is valid.` : 'There is no settings file, so the defaults apply.'
    checks.push({
      subject,
      result: 'ok',
      text: `${read} The project has ${pluralize(rules.length, 'rule')} of its own.`,
    })
    checks.push(...unmatchedOverrides(file, await tree.paths()).map(settingsNote))

    subject = 'workflow'
    const [steps, gitLabJob] = [await findPlumblineSteps(tree), await findGitLabJob(tree)]
    const problems = [
      ...steps.flatMap(checkWorkflow),
      ...(gitLabJob ? checkGitLabJob(gitLabJob, await tree.read(GITLAB_CI_PATH)) : []),
    ]
    // The steps of one workflow can share a mistake.
    checks.push(...new Map(problems.map(problem => [problem.text, problem])).values())
    // A step that merges shards has no model.
    const step = steps.find(({ inputs }) => !inputs.reports) ?? gitLabJob ?? steps[0]
    if (!step)
      return { checks: [...checks, { subject, result: 'note', text: NO_JOB }], settings: resolveSettings(given, file) }
    // This throws for a wrong value, such as a misspelt `fail-on` on the job that merges.
    for (const each of steps) stepSettings(each)
    const fromStep = stepSettings(step)
    // Someone who names another model is not asking about the workflow's.
    const isStepsModel = !given.model || given.model === (fromStep.model ?? file.model)
    if (isStepsModel) requireConnection(step, given)
    const whose = isStepsModel
      ? 'Its settings are used below, but not its secrets.'
      : 'Its model is not the one checked below.'
    if (problems.every(({ result }) => result !== 'failed'))
      checks.push({ subject, result: 'ok', text: `${step.path} runs Plumbline. ${whose}` })
    return { checks, settings: resolveSettings(given, { ...file, ...(isStepsModel && fromStep) }) }
  } catch (error) {
    return { checks: [...checks, failedCheck(subject, error)] }
  }
}
