import { paragraphs } from '../agent/prompt.ts'
import { splitLines } from '../domain/change.ts'
import {
  bySeverityThenPlace,
  countsForFailOn,
  type Finding,
  type Lens,
  LENSES,
  SEVERITIES,
  type Severity,
} from '../domain/finding.ts'
import { creditName } from '../domain/lead.ts'
import { encodePath } from '../domain/paths.ts'
import { isIncomplete, type Report } from '../domain/report.ts'
import { statusLine } from './status.ts'
import { clip, pluralize, filesWithOutcome, oneLine, printable } from './text.ts'

interface SarifOptions {
  /** The version of Plumbline. */
  version: string
  /** Gives the run a category of its own, so that two reviews do not close each other's alerts. */
  name?: string | undefined
  /** For code scanning's API, which keeps an alert from run to run only by a fingerprint that we give. */
  forApi?: boolean | undefined
}

/** Code scanning keeps 5,000 results and refuses a file over 10 MB gzipped. */
const MAX_RESULTS = 5000
const MAX_RESULT_BYTES = 8_000_000
const MAX_MESSAGE_LENGTH = 4000
const MAX_FIX_LENGTH = 20_000
const MAX_NOTIFICATIONS = 100

const DESCRIPTIONS: Record<Lens, [short: string, full: string]> = {
  bugfix: ['Defect', 'The changed code can give a wrong result, fail or lose data.'],
  security: ['Security weakness', 'The changed code can expose data or let someone do what they should not.'],
  performance: ['Performance problem', 'The changed code uses more time, memory or I/O than it needs.'],
  refactoring: ['Maintainability problem', 'The changed code is harder to understand or change than it needs to be.'],
  testing: ['Testing gap', 'A test is wrong or unreliable, or the changed behaviour has none.'],
  logging: ['Logging problem', 'A log message is missing, misleading or at the wrong level.'],
  documentation: ['Documentation problem', 'A comment or document is wrong, out of date or missing.'],
}

const HELP = 'A language model reported this. Check its reasoning against the code, then fix or dismiss the alert.'

const LEVELS: Record<Severity, string> = { critical: 'error', high: 'error', medium: 'warning', low: 'note' }

/** Code scanning derives the severity of a security alert from a score, and these scores give the same names. */
const SECURITY_SCORES: Record<Severity, string> = { critical: '9.5', high: '8.0', medium: '5.5', low: '2.0' }

/** Code scanning takes a security severity from the rule, so the security lens has one rule for each severity. */
const ruleIdOf = ({ lens, severity }: Pick<Finding, 'lens' | 'severity'>): string =>
  lens === 'security' ? `plumbline/security-${severity}` : `plumbline/${lens}`

function rule(lens: Lens, severity: Severity): object {
  const [short, full] = DESCRIPTIONS[lens]
  return {
    id: ruleIdOf({ lens, severity }),
    shortDescription: { text: short },
    fullDescription: { text: full },
    help: { text: `${full} ${HELP}` },
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { tags: [lens], ...(lens === 'security' && { 'security-severity': SECURITY_SCORES[severity] }) },
  }
}

const RULES = LENSES.flatMap(lens =>
  lens === 'security' ? SEVERITIES.map(severity => rule(lens, severity)) : rule(lens, 'medium'),
)

/** In a SARIF message, brackets make links and braces make placeholders. */
const message = (text: string): object => ({
  text: printable(clip(text, MAX_MESSAGE_LENGTH))
    .replace(/\\*[[\]]|\\+/g, run => (run.endsWith('\\') ? run : run.replace(/./g, '\\$&')))
    .replace(/[{}]/g, '$&$&'),
})

const artifact = (path: string): object => ({ uri: encodePath(path) })

function region({ side, headLine = 1, startLine, endLine, code }: Finding): object {
  // Removed lines are numbered in the base, but an alert is shown on the head.
  if (side === 'LEFT') return { startLine: headLine, startColumn: 1, endLine: headLine }
  const lastLine = splitLines(code)[endLine - startLine]
  return { startLine, startColumn: 1, endLine, ...(lastLine && { endColumn: lastLine.length + 1 }) }
}

function fixes({ suggestion, side, path, startLine, endLine }: Finding): object[] | undefined {
  if (suggestion === undefined || side === 'LEFT' || suggestion.length > MAX_FIX_LENGTH) return undefined
  // A region of whole lines stops before the last line break, which a deletion must take too.
  const replacement = suggestion
    ? { deletedRegion: { startLine, endLine }, insertedContent: { text: suggestion } }
    : { deletedRegion: { startLine, startColumn: 1, endLine: endLine + 1, endColumn: 1 } }
  return [{ artifactChanges: [{ artifactLocation: artifact(path), replacements: [replacement] }] }]
}

function result(finding: Finding, fingerprintKey: string): object {
  const text = paragraphs(
    oneLine(finding.title) || 'Untitled finding',
    finding.message,
    finding.side === 'LEFT' && 'This is about lines that the change removes.',
    finding.rule && `Rule: ${finding.rule}`,
    finding.linter && `Flagged by ${creditName(finding.linter)}`,
  )
  const proposed = fixes(finding)
  return {
    ruleId: ruleIdOf(finding),
    level: LEVELS[finding.severity],
    message: message(text),
    locations: [{ physicalLocation: { artifactLocation: artifact(finding.path), region: region(finding) } }],
    partialFingerprints: { [fingerprintKey]: finding.fingerprint },
    ...(proposed && { fixes: proposed }),
    properties: { severity: finding.severity, ...(finding.linter && { linter: finding.linter }) },
  }
}

function resultsThatFit(findings: Finding[], fingerprintKey: string): object[] {
  let bytes = 0
  return findings
    .slice(0, MAX_RESULTS)
    .map(finding => result(finding, fingerprintKey))
    .filter(entry => (bytes += Buffer.byteLength(JSON.stringify(entry))) <= MAX_RESULT_BYTES)
}

function invocation(report: Report, leftOut: number): object {
  const notice = (level: string, text: string): object => ({ level, message: message(text) })
  const complete = report.status === 'complete'
  const overflow = `${pluralize(leftOut, 'finding')} did not fit within code scanning's limits. See the JSON report.`
  const failures = filesWithOutcome(report, 'failed')
    .slice(0, MAX_NOTIFICATIONS)
    .map(({ path, reason }) => ({
      ...notice('error', reason ? `Not reviewed: ${reason}` : 'Not reviewed'),
      locations: [{ physicalLocation: { artifactLocation: artifact(path) } }],
    }))
  return {
    executionSuccessful: !isIncomplete(report),
    toolExecutionNotifications: [
      ...(complete ? [] : [notice(report.status === 'skipped' ? 'warning' : 'error', statusLine(report))]),
      ...(leftOut > 0 ? [notice('warning', overflow)] : []),
      ...failures,
      ...report.notes.slice(0, MAX_NOTIFICATIONS).map(note => notice('note', note)),
    ],
  }
}

/** A SARIF 2.1.0 log with one run, the most severe results first. */
export function toSarif(report: Report, { version, name, forApi }: SarifOptions): object {
  const isSkipped = report.status === 'skipped'
  const findings = isSkipped ? [] : report.findings.filter(countsForFailOn).sort(bySeverityThenPlace)
  // `upload-sarif` fills in `primaryLocationLineHash` itself, and warns of any value that is not its own.
  const results = resultsThatFit(findings, forApi ? 'primaryLocationLineHash' : 'plumbline/v1')
  // An upload closes the alerts in its category that it does not list, so a skipped run has a category of its own.
  const category = isSkipped ? 'plumbline-skipped' : `plumbline${report.shard ? `-shard-${report.shard.index}` : ''}`
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Plumbline', version, rules: RULES } },
        // The category is all that comes before the last slash.
        automationDetails: { id: name ? `${category}/${name}/` : `${category}/` },
        columnKind: 'utf16CodeUnits',
        invocations: [invocation(report, findings.length - results.length)],
        results,
      },
    ],
  }
}
