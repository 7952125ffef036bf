import v8 from 'node:v8'
import { writeOutput } from '../adapters/files.ts'
import { connectModel, type ModelOptions } from '../adapters/models/connect.ts'
import { type AwsLogin, awsLoginIn, awsSecrets } from '../adapters/models/options.ts'
import { proxyIn } from '../adapters/proxy.ts'
import { createSyntax } from '../adapters/syntax/tree-sitter.ts'
import type { Progress } from '../app/review-bundles.ts'
import type { ReviewServices } from '../app/session.ts'
import { VERSION } from '../assets.ts'
import type { Settings } from '../config/settings.ts'
import { UsageError } from '../domain/errors.ts'
import { isEmbedded, type Model } from '../domain/model.ts'
import type { Report } from '../domain/report.ts'
import type { SecretScanner } from '../domain/secrets.ts'
import { toSarif } from '../report/sarif.ts'
import { costSuffix } from '../report/status.ts'
import { formatNumber, pluralize } from '../report/text.ts'
import { secretScanner } from '../secrets/scanner/scanner.ts'
import { pricesFor } from './prices.ts'

type Names = ModelOptions['names']

let connectEmbedded: typeof connect = name => {
  throw new UsageError(
    `\`${name}\` is the embedded model, which only the command runs. Set \`model\` to a hosted one, or to another name with \`base-url\`.`,
  )
}

/** Only the command calls this, so the Action never loads the embedded model's code or downloads a model. */
export function allowEmbedded(connector: typeof connect): void {
  connectEmbedded = connector
}

const awsLogin = ({ auth }: Partial<Settings>, env: NodeJS.ProcessEnv): AwsLogin | undefined =>
  auth === 'aws' ? awsLoginIn(env) : undefined

export const hasModelCredential = (settings: Partial<Settings>, env: NodeJS.ProcessEnv): boolean =>
  !!(settings['api-key'] || awsLogin(settings, env)?.secretAccessKey)

export function modelOptions(name: string, settings: Settings, env: NodeJS.ProcessEnv): ModelOptions {
  return {
    model: name,
    apiKey: settings['api-key'],
    aws: awsLogin(settings, env),
    baseUrl: settings['base-url'],
    protocol: settings.protocol,
    headers: settings.headers,
    reasoning: settings.reasoning,
    extraBody: settings['extra-body'],
    requestTimeoutMs: Math.ceil(settings['request-timeout'] * 1000),
    proxy: proxyIn(env),
  }
}

function connect(name: string, settings: Settings, env: NodeJS.ProcessEnv, names?: Names): Model {
  if (isEmbedded(name)) return connectEmbedded(name, settings, env)
  return connectModel({ ...modelOptions(name, settings, env), names })
}

/** Sends each request to the model of its role, if that has one. */
export function modelFor(settings: Settings, env: NodeJS.ProcessEnv, names?: Names): Model {
  const main = connect(settings.model ?? '', settings, env, names)
  const byRole = new Map(
    Object.entries(settings.models ?? {}).map(([modelRole, name]) => [
      modelRole,
      connect(name, settings, env, { '`model`': `\`${modelRole}\` in \`models\`` }),
    ]),
  )
  return {
    prices: pricesFor(settings),
    complete: (request, signal) => (byRole.get(request.modelRole ?? '') ?? main).complete(request, signal),
  }
}

export const servicesFor = (settings: Settings, env: NodeJS.ProcessEnv, names?: Names): ReviewServices => ({
  model: modelFor(settings, env, names),
  syntax: createSyntax(),
})

export function ownSecrets(settings: Partial<Settings>, env: NodeJS.ProcessEnv): string[] {
  const inHeaders = Object.entries(settings.headers ?? {}).filter(([name]) =>
    /auth|key|token|secret|password|cookie/i.test(name),
  )
  return [
    settings['api-key'],
    settings['github-token'],
    ...awsSecrets(awsLogin(settings, env)),
    ...inHeaders.map(([, value]) => value.replace(/^\w+ /, '')),
  ].flatMap(value => value || [])
}

export const scannerFor = (settings: Settings, env: NodeJS.ProcessEnv): SecretScanner =>
  secretScanner(ownSecrets(settings, env))

/** Aborts on SIGINT or SIGTERM, so that a cancelled review can stop and keep its findings. */
export function cancellation(): AbortSignal {
  const controller = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => controller.abort())
  return controller.signal
}

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`

export const sarifText = (report: Report, name?: string): string => asJson(toSarif(report, { version: VERSION, name }))

type OutputFiles = Pick<Settings, 'sarif-file' | 'report-file' | 'name'>

export function writeResultFiles(settings: OutputFiles, report: Report): void {
  if (settings['report-file']) writeOutput(settings['report-file'], asJson(report))
  if (settings['sarif-file']) writeOutput(settings['sarif-file'], sarifText(report, settings.name))
}

/** Makes a bad path fail before the review is paid for. */
export function checkResultFilesWritable(settings: OutputFiles): void {
  for (const file of [settings['report-file'], settings['sarif-file']]) if (file) writeOutput(file)
}

export const progressLine = ({ done, failed, total, findings, usage }: Progress): string =>
  `Reviewed ${done - failed} of ${pluralize(total, 'bundle')}${failed > 0 ? `, ${failed} failed` : ''}: ${pluralize(findings, 'finding')}, ${formatNumber(usage.inputTokens + usage.outputTokens)} tokens${costSuffix(usage.cost)}`

/** By default V8 sizes its heap by the machine's memory, and lets garbage grow to several times the memory in use. */
export function keepHeapSmall(): void {
  v8.setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30')
}
