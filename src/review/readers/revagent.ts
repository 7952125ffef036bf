// RevAgent as published. Training builds its examples from these same functions, so tuned models meet the prompts they learnt.
import { endingError, outputLimitError } from '../../agent/ending.ts'
import { withoutThinking } from '../../agent/json.ts'
import { paragraphs, prompt } from '../../agent/prompt.ts'
import type { Example, Memory } from '../../domain/example.ts'
import type { Lens } from '../../domain/finding.ts'
import { type Model, ModelError, type ModelRole } from '../../domain/model.ts'
import { inBlindOrder } from '../../reflect/critic.ts'
import { clip } from '../../report/text.ts'

export const CATEGORIES = ['refactoring', 'bugfix', 'testing', 'logging', 'documentation'] as const satisfies Lens[]
export type Category = (typeof CATEGORIES)[number]

export const NO_COMMENT = 'No comment.'
export const NO_CHOICE = 'none'
const MAX_COMMENT_LENGTH = 1000

/** The part of a comment that the critic and the author get to see. */
export const shortened = (comment: string): string => clip(comment, MAX_COMMENT_LENGTH)

export interface ProposedComment {
  category: Category
  comment: string
}

export interface Question {
  system: string
  user: string
}

export function commentatorQuestion(
  category: Category,
  hunk: string,
  examples: Example[] = [],
  language = 'English',
): Question {
  const shots = examples
    .filter(({ verdict }) => verdict !== 'taught')
    .map(
      ({ code, comment, verdict }) => `Example:\n${code}\nComment: ${verdict === 'dismissed' ? NO_COMMENT : comment}`,
    )
  return {
    system: paragraphs(
      prompt('revagent-commentator', { category, none: NO_COMMENT }),
      language !== 'English' && `Write the comment in ${language}.`,
    ),
    user: paragraphs(...shots, `Code:\n${hunk}`),
  }
}

/** The answer is the chosen candidate's category, or `NO_CHOICE`. */
export function criticQuestion(hunk: string, candidates: ProposedComment[]): Question {
  const lines = inBlindOrder(candidates, ({ category }) => [hunk, category]).map(
    ({ category, comment }) => `${category}: ${comment.replace(/\s+/g, ' ')}`,
  )
  return {
    system: prompt('revagent-critic', { none: NO_CHOICE }),
    user: `Code:\n${hunk}\n\nComments:\n${lines.join('\n')}`,
  }
}

/** A text without its letter case, punctuation and emphasis. */
const wordsIn = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()

/** Only the bare phrase counts. A reply with more words may be a comment, which is for the critic to judge. */
const isNoComment = (reply: string): boolean => [wordsIn(NO_COMMENT), 'no comments'].includes(wordsIn(reply))

/** Asks a second time, with the reminder, if `read` finds no answer in the reply. Undefined if it finds none then. */
async function askInText(
  model: Model,
  modelRole: ModelRole,
  { system, user }: Question,
  read: (reply: string, isCut: boolean) => string | undefined,
  reminder: string,
): Promise<string | undefined> {
  let cut: ModelError | undefined
  for (const text of [user, paragraphs(user, reminder)]) {
    const reply = await model.complete({ system, messages: [{ role: 'user', text }], tools: [], modelRole })
    if (reply.promptCut) throw endingError('prompt-cut')
    const answer = read(withoutThinking(reply.message.text), reply.truncated)
    if (answer !== undefined) return answer
    cut = reply.truncated ? outputLimitError(reply) : undefined
  }
  if (cut) throw cut
  return undefined
}

/** A comment that was cut off still counts. An empty reply, or a cut-off "no comment", is no answer. */
function commentIn(reply: string, isCut: boolean): string | undefined {
  const comment = reply.replace(/^comment:\s*/i, '')
  return wordsIn(comment) === '' || (isCut && isNoComment(comment)) ? undefined : comment
}

export interface Deliberation {
  candidates: ProposedComment[]
  selected?: ProposedComment | undefined
  /** A commentator or the critic did not answer. */
  failure?: unknown
}

/** The critic answered twice, but with no verdict. */
export class Undecided extends ModelError {}

/** Accepts a bare category or a repeated comment. A sentence is no verdict: it may name a category to reject it. */
function verdictIn(reply: string, candidates: ProposedComment[]): string | undefined {
  const said = wordsIn(reply)
  if (said === NO_CHOICE || isNoComment(reply)) return NO_CHOICE
  const named = candidates.find(({ category }) => category === said)
  return (named ?? candidates.find(({ comment }) => wordsIn(comment) === said))?.category
}

async function choose(model: Model, hunk: string, candidates: ProposedComment[]): Promise<ProposedComment | undefined> {
  const names = [...candidates.map(({ category }) => category), NO_CHOICE]
  const verdict = await askInText(
    model,
    'critic',
    criticQuestion(hunk, candidates),
    (reply, isCut) => (isCut ? undefined : verdictIn(reply, candidates)),
    `Reply with one word: ${names.join(', ')}.`,
  )
  if (!verdict) throw new Undecided('rejected', 'The critic named none of the comments. Try a stronger model.')
  return candidates.find(({ category }) => category === verdict)
}

/** Five commentators each propose a comment on a hunk, and the critic selects one or none. */
export async function deliberate(
  { model, memory, language }: { model: Model; memory: Memory; language: string },
  hunk: string,
): Promise<Deliberation> {
  let failure: unknown
  const failed = (error: unknown): undefined => void (failure ??= error)
  const proposals = await Promise.all(
    CATEGORIES.map(async category => {
      const question = commentatorQuestion(category, hunk, memory.recall(hunk, category), language)
      const comment = await askInText(model, category, question, commentIn, `Reply with a comment, or "${NO_COMMENT}"`)
        .then(reply => reply ?? Promise.reject(endingError('no-answer')))
        .catch(failed)
      return { category, comment: shortened(comment ?? '') }
    }),
  )
  const candidates = proposals.filter(({ comment }) => comment !== '' && !isNoComment(comment))
  const selected = candidates.length > 0 ? await choose(model, hunk, candidates).catch(failed) : undefined
  return { candidates, selected, failure }
}
