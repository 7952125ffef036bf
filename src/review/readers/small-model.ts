import { z } from 'zod'
import { itemsBeforeCut } from '../../agent/json.ts'
import { paragraphs, prompt } from '../../agent/prompt.ts'
import { numberedLine, shownLines } from '../../context/numbered-diff.ts'
import type { Bundle } from '../../domain/bundle.ts'
import { type DiffLine, isChanged } from '../../domain/change.ts'
import { type Claim, SEVERITIES } from '../../domain/finding.ts'
import { type Message, type Model, ModelError } from '../../domain/model.ts'
import { briefingFor, examplesSection, ruleText, rulesOf } from '../briefing.ts'
import type { Reader } from '../pass.ts'

/** The most findings in one reply. Without a limit, a small model that starts to repeat itself goes on for many minutes. */
const MAX_FINDINGS = 5
const MAX_REPLIES = 3
const MAX_QUOTE_LENGTH = 160

const CUT_OFF = "The model's reply was cut off. Raise `context-window`, or `max-output-tokens` if it is set."
const UNREADABLE = "The model's reply could not be read. Try another model."
const STILL_FULL = `The model filled ${MAX_REPLIES} replies with findings, so there may be more. Fix these and review again, or use a stronger model.`

type QuotedLine = Pick<Claim, 'path' | 'startLine' | 'endLine' | 'quote'>

const FIRST_LINE: DiffLine = { kind: 'context', text: '', oldLine: 1, newLine: 1 }

/** A file with no changed line contributes its first line, so that the list is never empty. */
const changedLinesIn = ({ parts }: Bundle): { path: string; line: DiffLine }[] =>
  parts.flatMap(({ file, hunks }) => {
    const changed = shownLines(file, hunks).filter(isChanged)
    return (changed.length > 0 ? changed : [FIRST_LINE]).map(line => ({ path: file.path, line }))
  })

/** Removes what a grammar cannot hold: control characters, lone surrogates, and the model's end-of-turn marker. */
const forGrammar = (code: string): string => code.replace(/[\p{Cc}\p{Cs}]/gu, ' ').replaceAll('<|', '< |')

/** Some tokenizers lose the space before a punctuation mark, so choices must differ in more than spaces. */
const withoutSpaces = (text: string): string => text.replace(/\s/g, '')

type Choices = Map<string, { text: string; place: QuotedLine }>

/**
 * Lists the quotes that the model may give. Each line is offered as the diff shows it and as bare code, because a model
 * that is barred from the form it wants picks a line almost at random. A line that repeats another gets its place added.
 */
function choicesIn(bundle: Bundle): Choices {
  const choices: Choices = new Map()
  for (const { path, line } of changedLinesIn(bundle)) {
    const number = Math.max(line.newLine, 1)
    const place = { path, startLine: number, endLine: number, quote: line.text.trim() }
    for (const form of [numberedLine(line), place.quote].filter(Boolean)) {
      const plain = forGrammar(form.slice(0, MAX_QUOTE_LENGTH))
      const text = choices.has(withoutSpaces(plain)) ? forGrammar(`${plain} (${path}:${number})`) : plain
      choices.set(withoutSpaces(text), { text, place })
    }
  }
  return choices
}

// In the order in which a small model does best: it points at the right line once it has explained the bug.
const finding = z.object({
  title: z.string(),
  message: z.string(),
  quote: z.string(),
  severity: z.enum(SEVERITIES),
  lens: z.enum(['bugfix', 'security']),
})

function answerSchemaFor(choices: Choices): Record<string, unknown> {
  const bounded = finding.extend({
    title: z.string().min(1).max(150),
    message: z.string().min(1).max(1000),
    quote: z.enum([...choices.values()].map(choice => choice.text)),
  })
  return z.toJSONSchema(z.object({ findings: z.array(bounded).max(MAX_FINDINGS) }))
}

function claimOf(item: unknown, choices: Choices): Claim | undefined {
  const { data } = finding.safeParse(item)
  const choice = data && choices.get(withoutSpaces(data.quote))
  return choice && { ...data, ...choice.place }
}

/** Undefined unless the whole reply is an answer. */
function itemsIn(text: string): unknown[] | undefined {
  try {
    return z.object({ findings: z.array(z.unknown()) }).parse(JSON.parse(text)).findings
  } catch {
    return undefined
  }
}

/** Asks until a reply has room to spare, since a full one may have left findings out. Rejects if none has. */
async function* claimsFrom(model: Model, system: string, question: string, choices: Choices): AsyncGenerator<Claim> {
  const answerSchema = answerSchemaFor(choices)
  let messages: Message[] = [{ role: 'user', text: question }]
  for (let replies = 0; replies < MAX_REPLIES; replies++) {
    const { message, truncated } = await model.complete({ system, messages, tools: [], answerSchema })
    const items = itemsIn(message.text)
    const claims = (items ?? itemsBeforeCut(message.text)).flatMap(item => claimOf(item, choices) ?? [])
    yield* claims
    if (truncated) throw new ModelError('output-limit', CUT_OFF)
    if (claims.length !== items?.length) throw new ModelError('rejected', UNREADABLE)
    if (claims.length < MAX_FINDINGS) return
    messages = [...messages, message, { role: 'user', text: prompt('small-more') }]
  }
  throw new ModelError('rejected', STILL_FULL)
}

/**
 * Asks in a form that a small model can follow: a few words, put after the code, and answered by choosing among the
 * changed lines. The model must be one that is held to `answerSchema`.
 */
export const readWithSmallModel: Reader = async (context, job, maxContextTokens) => {
  const { bundle } = job
  const { opening, related, diff, relatedPaths } = await briefingFor(context, job, maxContextTokens)
  const examples = examplesSection(context.memory, bundle)
  const inLanguage = context.language !== 'English' && `Write in ${context.language}.`
  const teamRules = rulesOf(bundle).filter(rule => rule.tier !== 'built-in')
  const system = paragraphs(prompt('small-reviewer'), ...teamRules.map(ruleText))
  const question = paragraphs(opening, examples, related, diff, prompt('small-question'), inLanguage)
  const claims: Claim[] = []
  let failure: unknown
  try {
    for await (const claim of claimsFrom(context.model, system, question, choicesIn(bundle))) claims.push(claim)
  } catch (error) {
    failure = error
  }
  return { claims, summary: '', seenPaths: relatedPaths, failure }
}
