import { withoutThinking } from '../../agent/json.ts'
import { paragraphs, sentences } from '../../agent/prompt.ts'
import type { Tool, ToolResult } from '../../agent/tool.ts'
import { type Claim, isAtLeast } from '../../domain/finding.ts'
import { CLAIM_FIELDS, isResent, REQUIRED_CLAIM_FIELDS, type UnreadClaim } from './claims.ts'
import { type ExtractedClaims, extractClaims } from './extraction.ts'
import { type FinalAnswer, readFinalAnswer } from './final-answer.ts'

const MAX_SUMMARY_LENGTH = 1000
const MAX_RECEIPT_LENGTH = 2000
const MAX_PROBLEMS = 10
/** Matching unreadable findings with new ones takes quadratic time, and no real reply has more than this. */
const MAX_UNREAD = 500
const NOT_AN_ANSWER =
  'That is not in the form asked for: one JSON object with `findings`, a list of the findings not yet recorded, and no other key but `summary`.'
const TEXT_IS_NOT_READ =
  'Text outside `findings` does not reach the author. Answer again without it: list each defect that it describes and that is not recorded yet, or give an empty list.'

const listOf = (items: object): object => ({ type: 'array', items })
/** Lists only the field names, since a second copy of the full schema would cost tokens in every request. */
const BRIEF_FINDING = {
  type: 'object',
  properties: Object.fromEntries(
    REQUIRED_CLAIM_FIELDS.map(name => [name, { type: name.endsWith('line') ? 'integer' : 'string' }]),
  ),
}

const answerSchemaOf = (properties: object): Record<string, unknown> => ({
  type: 'object',
  properties: {
    findings: listOf({ type: 'object', properties, required: REQUIRED_CLAIM_FIELDS }),
    summary: { type: 'string', description: 'leave out unless asked' },
  },
  required: ['findings'],
})

export const ANSWER_SCHEMA = answerSchemaOf(CLAIM_FIELDS)
/** Only a change with leads pays for the field that names one. */
export const ANSWER_SCHEMA_WITH_LEADS = answerSchemaOf({
  ...CLAIM_FIELDS,
  lead: { type: 'string', description: 'the id of the linter warning that it confirms, if any' },
})

function describeField(name: string, field: { type: string; enum?: readonly string[]; description?: string }): unknown {
  const hint = field.enum?.join('|') ?? field.description ?? (field.type === 'integer' ? 1 : name)
  return REQUIRED_CLAIM_FIELDS.includes(name) ? hint : `optional: ${hint}`
}

/** Shows the form of one finding to a model that answers in text. */
export const FINDING_FORMAT = JSON.stringify(
  Object.fromEntries(Object.entries(CLAIM_FIELDS).map(([name, field]) => [name, describeField(name, field)])),
)

const identityOf = ({ path, startLine, title }: Claim): string => JSON.stringify([path, startLine, title])

const provisionalClaims = (unread: UnreadClaim[]): Claim[] => unread.flatMap(({ provisional }) => provisional ?? [])

function formatReceipt(claims: Claim[]): string {
  const places = claims.map(claim => `${claim.path}:${claim.startLine}`).join(', ') || 'nothing'
  return `Recorded: ${places.length > MAX_RECEIPT_LENGTH ? `${places.slice(0, MAX_RECEIPT_LENGTH)} [Cut: ${claims.length} in all]` : places}.`
}

function formatResendRequest(unread: UnreadClaim[]): string {
  const problems = unread.slice(0, MAX_PROBLEMS).map(({ title, startLine, problem }) => {
    const name = title ? JSON.stringify(title.slice(0, 60)) : 'a finding'
    return `${name}${startLine ? ` on line ${startLine}` : ''}: ${problem}`
  })
  return problems.length > 0 ? `Not accepted, so send again: ${problems.join('; ')}.` : ''
}

/** Collects a reviewer's findings as they arrive, so that none is lost if the conversation fails later. */
export class ClaimCollector {
  summary = ''
  readonly #claims: Claim[] = []
  readonly #identities = new Set<string>()
  /** For each earlier reply, the findings that could not be read and that the model has not sent again. */
  readonly #unread: UnreadClaim[][] = []
  /** These are kept apart, because only a later reply can count as sending them again. */
  #unreadInThisReply: UnreadClaim[] = []
  /** The whole findings in replies that failed midway, by identity. */
  readonly #abandoned = new Map<string, Claim>()
  #calledDone = false
  /** What the current reply says, if it has text outside its findings. */
  #prose: string | undefined
  /** The same for each earlier reply that had such text. */
  readonly #earlierProse: string[] = []
  readonly #wantsSummary: boolean

  /** A summary that was not asked for is shown to nobody, so it is treated as text outside the findings. */
  constructor({ wantsSummary = false } = {}) {
    this.#wantsSummary = wantsSummary
  }

  get claims(): Claim[] {
    const claims = [...this.#claims, ...provisionalClaims(this.#allUnread())]
    const wasSentAgain = (lost: Claim): boolean =>
      claims.some(claim => identityOf(claim) === identityOf(lost) && isAtLeast(claim.severity, lost.severity))
    return [...claims, ...[...this.#abandoned.values()].filter(claim => !wasSentAgain(claim))]
  }

  /** What the model wrote, if it answered in prose again when asked for findings, and never reported one. */
  get unreportedProse(): string | undefined {
    return this.#earlierProse.length > 1 && this.claims.length === 0
      ? paragraphs(...new Set(this.#earlierProse))
      : undefined
  }

  get awaitsResend(): boolean {
    return this.#allUnread().length > 0
  }

  /** A task that uses these tools must also call `afterCalls` on each turn. */
  tools(answerSchema = ANSWER_SCHEMA): Tool[] {
    const comment = {
      name: 'code_comment',
      description: 'Hand in findings early, as for task_done.',
      parameters: { type: 'object', properties: { findings: listOf(BRIEF_FINDING) }, required: ['findings'] },
    }
    const done = { name: 'task_done', description: 'Finish, handing in your findings.', parameters: answerSchema }
    return [comment, done].map(spec => ({
      spec,
      submits: true,
      takesText: true,
      run: text => {
        const result = this.#accept(String(text), true)
        this.#calledDone ||= spec === done
        return { ...result, done: spec === done }
      },
    }))
  }

  /** Handles a reply that called no tool. Its findings are kept even if it is not a final answer. */
  acceptText(text: string, reminder: string): ToolResult {
    const answer = withoutThinking(text)
    const isFinal = !!readFinalAnswer(answer)
    // Findings in the model's reasoning count only if no final answer follows them.
    const result = this.#accept(isFinal ? answer : text, false, answer)
    if (!isFinal) this.#prose ??= answer
    const question = this.#endReply()
    if (!result.refused && !question) return { ...result, done: true }
    return { text: sentences(result.text, question, reminder), refused: true }
  }

  /** Handles the text of a reply that called tools, and the arguments of its calls to unknown tools. */
  afterCalls(text: string, unknownToolArguments: string[]): ToolResult {
    // The calls show that the model stopped thinking, even if it did not close the tag.
    const prose = /<\/think/.test(text) ? withoutThinking(text) : text.trim()
    const found = [prose, ...unknownToolArguments].map(part => this.#record(extractClaims(part, false)))
    const [claims, unread] = [found.flatMap(part => part.claims), found.flatMap(part => part.unread)]
    if (this.#calledDone) {
      const written = readFinalAnswer(prose)
      const isOnlyFindings = prose === '' || (!!written && !this.#hasUnreportedText(written))
      const hasOnlyDrafts = this.claims.length === 0 && extractClaims(text, false).claims.length > 0
      if (!isOnlyFindings || hasOnlyDrafts) this.#prose = prose || this.#prose || ''
    }
    const question = this.#endReply()
    return {
      text: sentences(claims.length > 0 && formatReceipt(claims), formatResendRequest(unread), question),
      refused: !!question || unread.length > 0,
    }
  }

  /**
   * Keeps the whole findings of a reply that failed midway, since the retry may not repeat them. A half-written one is
   * not waited for: the model never sees that reply, so it cannot be asked to send it again.
   */
  keepAbandoned(parts: string[]): void {
    for (const part of parts) {
      const { claims, unread } = extractClaims(withoutThinking(part), false)
      for (const claim of [...claims, ...provisionalClaims(unread)]) {
        const earlier = this.#abandoned.get(identityOf(claim))
        if (!earlier || isAtLeast(claim.severity, earlier.severity)) this.#abandoned.set(identityOf(claim), claim)
      }
    }
  }

  #hasUnreportedText({ hasProse, summary }: FinalAnswer): boolean {
    return hasProse || (!this.#wantsSummary && summary.trim() !== '')
  }

  #accept(text: string, isCall: boolean, answerText = text): ToolResult {
    const { claims, unread } = this.#record(extractClaims(text, isCall))
    const answer = readFinalAnswer(answerText)
    if (answer?.summary) this.summary = answer.summary.slice(0, MAX_SUMMARY_LENGTH)
    if (answer && this.#hasUnreportedText(answer)) this.#prose ??= answer.hasProse ? answerText : answer.summary
    const objection = formatResendRequest(unread) || (!answer && NOT_AN_ANSWER)
    return { text: sentences(formatReceipt(claims), objection), refused: !!objection }
  }

  /** Records the claims. The `unread` list that it returns leaves out poorer copies of claims already recorded. */
  #record({ claims, unread, statedSeverities }: ExtractedClaims): Pick<ExtractedClaims, 'claims' | 'unread'> {
    for (const claim of claims) {
      const isNew = !this.#identities.has(identityOf(claim))
      for (const reply of this.#unread) {
        const index = reply.findIndex(unreadable => isResent(claim, unreadable, isNew))
        if (index !== -1) reply.splice(index, 1)
      }
      this.#identities.add(identityOf(claim))
      this.#claims.push(claim)
    }
    const missing = [
      ...unread
        .slice(0, MAX_UNREAD)
        .filter(unreadable => !this.#claims.some(claim => isResent(claim, unreadable, false))),
      ...statedSeverities
        .filter(severity => !this.#claims.some(claim => isAtLeast(claim.severity, severity)))
        .map(severity => ({ problem: `one of ${severity} severity is not in JSON`, severity, texts: [] })),
    ]
    this.#unreadInThisReply.push(...missing)
    return { claims, unread: missing }
  }

  /**
   * Resets the state of the reply, and returns the question to ask about its prose, if any. Code cannot tell "looks
   * good" from the description of a bug, so the model is asked, once in a conversation.
   */
  #endReply(): string {
    const shouldAsk = this.#prose !== undefined && this.#earlierProse.length === 0
    if (this.#prose !== undefined) this.#earlierProse.push(this.#prose)
    this.#unread.push(this.#unreadInThisReply)
    this.#unreadInThisReply = []
    this.#calledDone = false
    this.#prose = undefined
    return shouldAsk ? TEXT_IS_NOT_READ : ''
  }

  #allUnread(): UnreadClaim[] {
    return [...this.#unread.flat(), ...this.#unreadInThisReply]
  }
}
