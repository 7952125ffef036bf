import type { ChangedFile, Versions } from '../domain/change.ts'
import { type Finding, SEVERITIES, type Severity } from '../domain/finding.ts'
import { fingerprintOf } from '../domain/fingerprint.ts'
import { isProsePath, isTestPath } from '../domain/paths.ts'
import { MASK, withoutMaskNumbers } from '../domain/secrets.ts'
import type { FoundSecret, MaskedText, ScannedText } from './masking.ts'

/** Only the most severe secrets of a file are listed. The last finding says how many more there are. */
const MAX_PER_FILE = 20
const MAX_CODE_LENGTH = 200
const TEST_DATA = /(^|\/)_*(test[-_]?data|fixtures?|mocks?)_*\//i
const EXAMPLE = /(^|[/._-])(examples?|samples?|demos?)[/._-]|\.(example|sample|template|dist)$/i
const MESSAGE =
  'This line holds what looks like a credential. If it is real, revoke it, since git keeps it in the history, and read the new one from the environment or a secret store.'

const isForTests = (path: string): boolean => isTestPath(path) || TEST_DATA.test(path)

function severityOf({ confidence, kind }: FoundSecret, path: string, isSecretLike: boolean): Severity {
  const isTest = isForTests(path)
  const isExample = EXAMPLE.test(path) || isProsePath(path)
  // Anyone can generate a private key for an example, but only the vendor can issue a token.
  if (confidence === 'certain') return isTest || (isExample && /private ?key/.test(kind)) ? 'medium' : 'critical'
  if (isTest) return 'low'
  if (confidence === 'likely') return isExample ? 'medium' : 'high'
  return isExample || (confidence === 'weak' && !isSecretLike) ? 'low' : 'medium'
}

/** Finds the secrets that are new to a file. It compares whole texts, because a skipped file has no diff. */
function addedSecrets({ before, after }: Versions<ScannedText>): FoundSecret[] {
  const oldValues = new Set(before?.secrets.flatMap(({ confidence, value }) => (confidence ? value : [])))
  const secrets = after?.secrets.filter(({ confidence, value }) => confidence && !oldValues.has(value)) ?? []
  if (!before || !after || secrets.length === 0) return secrets
  const oldLines = new Set(before.text.split('\n'))
  const isNew = after.text.split('\n').map(line => !oldLines.has(line))
  return secrets.flatMap(secret => {
    const { line, value } = secret
    const lines = value.trim().split('\n')
    const offset = lines.findIndex((_, index) => isNew[line - 1 + index])
    return offset === -1 ? [] : [{ ...secret, line: line + offset }]
  })
}

/** Reports the secrets that the change adds, without their values. The result maps each finding to its secret. */
export function secretFindings(
  file: ChangedFile,
  versions: Versions<ScannedText>,
  /** Undefined for a withheld file, which must not be quoted. */
  shown: MaskedText | undefined,
  isSecretLike: boolean,
): Map<Finding, string> {
  const distinct = new Map(addedSecrets(versions).map(secret => [`${secret.line} ${secret.value}`, secret]))
  const ranked = [...distinct.values()]
    // Tests are full of made-up passwords.
    .filter(({ confidence }) => confidence !== 'weak' || !isForTests(file.path))
    .map(secret => ({ ...secret, severity: severityOf(secret, file.path, isSecretLike) }))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
  const unlisted = ranked.length - MAX_PER_FILE
  return new Map(
    ranked.slice(0, MAX_PER_FILE).map(({ line, kind, confidence, severity, value }, index) => {
      const code = withoutMaskNumbers(shown?.lines.get(line) ?? MASK).slice(0, MAX_CODE_LENGTH)
      const place = { path: file.path, side: 'RIGHT', code } as const
      const hasMore = unlisted > 0 && index === MAX_PER_FILE - 1
      const finding: Finding = {
        ...place,
        startLine: line,
        endLine: line,
        lens: 'security',
        severity,
        title: `${confidence === 'certain' || isSecretLike ? 'Secret' : 'Possible secret'} added: ${kind}`,
        message: hasMore ? `${MESSAGE} The change adds ${unlisted} more to this file, none of them graver.` : MESSAGE,
        state: 'new',
        fingerprint: fingerprintOf(place),
        inDiff: file.content === 'text',
        byCode: true,
      }
      return [finding, value]
    }),
  )
}
