import { VERSION } from '../../assets.ts'
import type { Settings } from '../../config/settings.ts'
import { MEMORY_OFF } from '../../domain/example.ts'
import { readMemoryAt } from '../../memory/review-memory.ts'
import type { ChangeSource } from '../plan-review.ts'

/** The settings that cannot change an answer. Every other one, including any added later, starts a fresh review. */
const NOT_IN_CACHE_KEY: string[] = [
  'api-key',
  'auth',
  'base',
  'concurrency',
  'dry-run',
  'fail-on',
  'fail-on-incomplete',
  'max-cost',
  'price',
  'report-file',
  'request-timeout',
  'sarif-file',
  'time-limit',
  'token-budget',
]

/** These tokens may be renewed every hour. Any other header may choose the model, as at a gateway. */
const CREDENTIAL_HEADER = /^((proxy-)?authorization|(x-)?api-key)$/i

/** All that decides the model's answers, besides the code and its rules. Only a hash of it is stored. */
export async function reviewerIdentity({ repository, revisions }: ChangeSource, settings: Settings): Promise<unknown> {
  const headers = Object.entries(settings.headers ?? {}).filter(([name]) => !CREDENTIAL_HEADER.test(name))
  const { memory } = settings
  return [
    VERSION,
    Object.entries({ ...settings, headers }).filter(([name]) => !NOT_IN_CACHE_KEY.includes(name)),
    memory !== MEMORY_OFF && (await readMemoryAt(repository.snapshot(revisions.trusted), memory)),
  ]
}
