import { z } from 'zod'
import { readJson } from '../../agent/json.ts'
import { runTask } from '../../agent/loop.ts'
import { paragraphs, prompt, section } from '../../agent/prompt.ts'
import { defineTool, type ToolResult } from '../../agent/tool.ts'
import { planReview } from '../../app/plan-review.ts'
import { startSession } from '../../app/session.ts'
import { resolveSettings } from '../../config/settings.ts'
import { fileHeading, numberedDiff } from '../../context/numbered-diff.ts'
import { chunksOf } from '../../domain/collections.ts'
import { compareText } from '../../domain/finding.ts'
import { digest } from '../../domain/fingerprint.ts'
import { estimateTokens } from '../../domain/tokens.ts'
import { intentSection } from '../../review/briefing.ts'
import type { ReviewContext } from '../../review/review-context.ts'
import { lookupTools } from '../../review/tools/lookup-tools.ts'
import { commentKey, formatComment, inHashOrder, type ReviewComment } from './comment.ts'
import type { Pull } from './dataset.ts'
import type { Grader } from './judge.ts'
import { type Label, LABELS, type Results } from './results.ts'
import type { OpenPull } from './review.ts'

const PROMPT = 'bench/audit'
const FINDINGS_PER_CONVERSATION = 80
/** The share of the window that the diff may take. */
const DIFF_SHARE = 0.3
const MAX_NAMED_FILES = 100
const MAX_TURNS = 30
const REMINDER = 'Call label_findings with a label for every finding.'

type Labels = Record<string, Label>

const answerSchema = z.object({
  labels: z.array(
    z.object({ id: z.coerce.number(), reason: z.string(), label: z.enum(LABELS), issue: z.string().trim().min(1) }),
  ),
})

const unlabelled = (findings: ReviewComment[], labels: Labels): ReviewComment[] =>
  inHashOrder(findings).filter(finding => !(commentKey(finding) in labels))

/** Renders the diff, starting with the files that have findings. Files that do not fit are only named. */
async function diffFor(context: ReviewContext, findings: ReviewComment[]): Promise<string> {
  const wanted = new Set(findings.map(finding => finding.path))
  const files = context.change.files.toSorted((a, b) => Number(wanted.has(b.path)) - Number(wanted.has(a.path)))
  const [shown, named]: [string[], string[]] = [[], []]
  let room = context.contextWindow * DIFF_SHARE
  for (const listed of files) {
    const file = (wanted.has(listed.path) && (await context.diffOf(listed.path))) || listed
    const text = numberedDiff(file, file.hunks)
    const tokens = file.hunks.length > 0 ? estimateTokens(text) : Infinity
    if (tokens > room) named.push(fileHeading(file))
    else {
      shown.push(text)
      room -= tokens
    }
  }
  return paragraphs(
    section('diff', shown.join('\n')),
    section('changed_but_not_shown', named.slice(0, MAX_NAMED_FILES).join('\n')),
  )
}

/** Lists the issues so far, each with its most serious label, so that the auditor reuses their names. */
function knownIssues(labels: Labels): string {
  const leastSeriousFirst = Object.values(labels).sort(
    (a, b) => LABELS.indexOf(b.label) - LABELS.indexOf(a.label) || compareText(a.finding, b.finding),
  )
  const lines = new Map(
    leastSeriousFirst.map(({ issue, label, finding }) => [issue, `${issue} (${label}): ${finding}`]),
  )
  return section('known_issues', [...lines.values()].sort().join('\n'))
}

async function auditBatch(context: ReviewContext, findings: ReviewComment[], labels: Labels): Promise<void> {
  const take = (answer: z.output<typeof answerSchema> | undefined): ToolResult => {
    for (const { id, label, issue, reason } of answer?.labels ?? []) {
      const finding = findings[id - 1]
      const name = issue.toLowerCase().replace(/[\s_-]+/g, '-')
      if (finding) labels[commentKey(finding)] = { label, issue: name, reason, finding: formatComment(finding) }
    }
    const left = findings.flatMap((finding, index) => (commentKey(finding) in labels ? [] : [index + 1]))
    return left.length === 0 ? { text: 'Done.', done: true } : { text: `${REMINDER} Still open: ${left.join(', ')}.` }
  }
  const submit = { ...defineTool('label_findings', 'Hand in the labels.', answerSchema, take), submits: true }
  await runTask(context, {
    system: prompt(PROMPT),
    prompt: paragraphs(
      intentSection(context.change.intent),
      await diffFor(context, findings),
      knownIssues(labels),
      section('findings', findings.map((finding, index) => `${index + 1}. ${formatComment(finding)}`).join('\n')),
    ),
    tools: [...lookupTools(context), submit],
    onText: text => take(answerSchema.safeParse(readJson(text)).data),
    finishInstruction: `This is your last turn. ${REMINDER}`,
    maxTurns: MAX_TURNS,
  })
  if (unlabelled(findings, labels).length > 0)
    throw new Error('The auditor did not label every finding. Try a stronger model.')
}

/** Has the model label each finding that has no stored label. */
export function auditPull(
  grader: Grader,
  results: Results,
  pull: Pull,
  findings: ReviewComment[],
  open: () => Promise<OpenPull>,
): Promise<void> {
  const who = { model: grader.settings.model ?? '', prompt: digest(prompt(PROMPT)) }
  return results.updateGrades('audit', pull, who, async labels => {
    const batches = chunksOf(unlabelled(findings, labels), FINDINGS_PER_CONVERSATION)
    if (batches.length === 0) return
    const opened = await open()
    // Files excluded from the review are also hidden from the auditor, which may be another vendor's model.
    const settings = resolveSettings(grader.settings, { exclude: opened.settingsFile.exclude })
    const plan = await planReview({ ...opened, externalRules: grader.externalRules }, settings)
    const { context } = startSession(plan, grader.settings, grader)
    for (const batch of batches) await auditBatch(context, batch, labels)
  })
}
