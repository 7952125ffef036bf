// Reads the results of other tools from SARIF 2.1.0.
import { z } from 'zod'
import type { LinterResult, LinterRun } from '../../domain/lead.ts'

/** Tools write null, or a value of another type, for what they do not know. */
const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined)
const text = optional(z.string())
const index = optional(z.int())
const line = optional(z.int().min(1))

const artifactSchema = z.object({ uri: text, uriBaseId: text, index })
const messagesSchema = optional(z.record(z.string(), z.object({ text })))
const ruleSchema = z.object({
  id: text,
  shortDescription: optional(z.object({ text })),
  messageStrings: messagesSchema,
  defaultConfiguration: optional(z.object({ level: text })),
})
const componentSchema = z.object({
  name: z.string(),
  rules: optional(z.array(ruleSchema)),
  globalMessageStrings: messagesSchema,
})
const runSchema = z.object({
  tool: z.object({ driver: componentSchema, extensions: optional(z.array(componentSchema)) }),
  originalUriBaseIds: optional(z.record(z.string(), artifactSchema)),
  artifacts: optional(z.array(z.object({ location: optional(artifactSchema) }))),
  invocations: optional(z.array(z.object({ executionSuccessful: optional(z.boolean()) }))),
  results: z.array(z.unknown()).nullish(),
})
const logSchema = z.object({ runs: z.array(runSchema) })

const locationSchema = z.object({
  physicalLocation: optional(
    z.object({ artifactLocation: artifactSchema, region: optional(z.object({ startLine: line, endLine: line })) }),
  ),
})
const resultSchema = z.object({
  ruleId: text,
  ruleIndex: index,
  rule: optional(z.object({ id: text, index, toolComponent: optional(z.object({ index })) })),
  kind: text,
  level: text,
  baselineState: text,
  suppressions: optional(z.array(z.object({ status: text }))),
  message: optional(z.object({ text, markdown: text, id: text, arguments: optional(z.array(z.coerce.string())) })),
  locations: z.array(locationSchema).nullish(),
})

type Run = z.infer<typeof runSchema>
type Result = z.infer<typeof resultSchema>
type Artifact = z.infer<typeof artifactSchema>

/** Bases can refer to each other in a circle. */
const MAX_BASES = 10
/** A template can repeat a long argument many times, so both are cut before they are put together. */
const MAX_TEMPLATE_LENGTH = 2000
const MAX_ARGUMENTS_FILLED = 20

export const isAbsolute = (uri: string): boolean => /^([\\/]|[a-z]+:)/i.test(uri)

/** A base that the file does not define, such as `%SRCROOT%`, leaves the address relative. */
function uriOf(given: Artifact, { artifacts, originalUriBaseIds: bases }: Run): string | undefined {
  const location = given.uri === undefined ? artifacts?.[given.index ?? -1]?.location : given
  let { uri, uriBaseId } = location ?? {}
  for (let depth = 0; uri !== undefined && uriBaseId && !isAbsolute(uri) && depth < MAX_BASES; depth++) {
    const base = bases?.[uriBaseId]
    if (base?.uri) uri = `${base.uri.replace(/\/$/, '')}/${uri}`
    uriBaseId = base?.uriBaseId
  }
  return uri
}

/** Whether the tool itself says that this is no problem, or no longer one. */
const isSetAside = ({ kind, baselineState, suppressions = [] }: Result): boolean =>
  kind === 'pass' ||
  kind === 'notApplicable' ||
  baselineState === 'absent' ||
  (suppressions.length > 0 && suppressions.every(({ status = 'accepted' }) => status === 'accepted'))

function filled(template: string, values: string[] | undefined): string {
  if (!values) return template
  let count = 0
  return template
    .slice(0, MAX_TEMPLATE_LENGTH)
    .replace(/\{\{|\}\}|\{(\d+)\}/g, (whole, number?: string) =>
      number === undefined
        ? whole.charAt(0)
        : (count++ < MAX_ARGUMENTS_FILLED && values[Number(number)]?.slice(0, MAX_TEMPLATE_LENGTH)) || whole,
    )
}

function resultsOf(run: Run): LinterResult[] {
  const { driver, extensions = [] } = run.tool
  const rulesById = new Map([...extensions, driver].flatMap(({ rules = [] }) => rules.map(rule => [rule.id, rule])))
  return (run.results ?? []).flatMap(item => {
    const result = resultSchema.parse(item)
    const place = result.locations?.[0]?.physicalLocation
    const path = place && uriOf(place.artifactLocation, run)
    if (!path || isSetAside(result)) return []

    const component = extensions[result.rule?.toolComponent?.index ?? -1] ?? driver
    const id = result.ruleId ?? result.rule?.id
    const rule = (id && rulesById.get(id)) || component.rules?.[result.ruleIndex ?? result.rule?.index ?? -1]
    const { text, markdown, id: name = '', arguments: values } = result.message ?? {}
    const template = rule?.messageStrings?.[name] ?? component.globalMessageStrings?.[name]
    const { startLine = 1, endLine = startLine } = place.region ?? {}
    return {
      tool: driver.name,
      rule: id ?? rule?.id ?? '',
      level: result.level ?? rule?.defaultConfiguration?.level ?? 'warning',
      message: filled(text ?? template?.text ?? markdown ?? rule?.shortDescription?.text ?? '', values),
      path,
      startLine,
      endLine: Math.max(startLine, endLine),
    }
  })
}

/** The runs in the file. Throws if it is not SARIF. An earlier review's own results are left out. */
export const parseSarif = (json: string): Omit<LinterRun, 'file'>[] =>
  logSchema
    .parse(JSON.parse(json))
    .runs.filter(run => run.tool.driver.name !== 'Plumbline')
    .map(run => ({
      results: resultsOf(run),
      hasFailed: run.invocations?.some(({ executionSuccessful }) => executionSuccessful === false),
    }))
