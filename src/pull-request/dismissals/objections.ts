import type { Finding } from '../../domain/finding.ts'
import { digest, normalised } from '../../domain/fingerprint.ts'
import type { Comment, ConversationReader, Person, Thread } from '../../domain/forge.ts'
import { type SecretScanner, withoutMaskNumbers } from '../../domain/secrets.ts'
import { clip, oneLine } from '../../report/text.ts'
import { maskSecrets } from '../../secrets/masking.ts'
import { isPlainRefusal, requestIn } from '../comments/commands.ts'
import { allComments, type Conversation } from '../conversation.ts'
import { isMarked, replyIn } from '../markers.ts'

const MAX_REASON_LENGTH = 300

/** Something said or done against a finding. */
export interface Objection extends Required<Pick<Finding, 'dismissedBy'>> {
  dismissal: NonNullable<Finding['dismissal']>
  /** For a reply that only the model can read. `refuses` is absent until it has, and `text` is masked. */
  reply?: { key: string; text: string; refuses: boolean | undefined }
}

export interface Participants {
  forge: ConversationReader
  author: Person
  scan: SecretScanner
}

/** It covers the words, so a reply that is edited is read again. */
export const replyKey = ({ id, body }: Pick<Comment, 'id' | 'body'>): string => digest([id, normalised(body)])

const masked = async (text: string, { scan }: Participants): Promise<string> =>
  text ? withoutMaskNumbers((await maskSecrets('comment', text, scan)).text) : ''

/** Takes masked words, since half a secret is not recognised. */
const asReason = (words: string): string | undefined =>
  clip(oneLine(words.replace(/^>.*/gm, '')), MAX_REASON_LENGTH) || undefined

const isAuthor = ({ login }: Person, { author }: Participants): boolean =>
  login.toLowerCase() === author.login.toLowerCase()

/** With a person's token, our own comments do not look like a bot's. */
const isByPerson = (comment: Comment): boolean => !comment.author.isBot && !isMarked(comment)

async function inReply(
  comment: Comment,
  readings: Map<string, boolean>,
  people: Participants,
): Promise<Objection | undefined> {
  const { author, body } = comment
  const [request, isPlain] = [requestIn(body), isPlainRefusal(body)]
  if (!isByPerson(comment) || (request && !isPlain)) return undefined
  const canWrite = await people.forge.canWrite(author.login)
  // Anyone can reply on a public repository. Only a writer's words are shown to the model.
  if (!canWrite && !(isAuthor(author, people) && isPlain)) return undefined
  const text = await masked(request?.kind === 'dismiss' ? request.reason : body, people)
  const dismissal = { login: author.login, how: request ? 'command' : 'reply', reason: asReason(text) } as const
  if (!canWrite) return { dismissedBy: 'contributor', dismissal }
  if (isPlain) return { dismissedBy: 'maintainer', dismissal }
  const key = replyKey(comment)
  const reply = { key, text, refuses: readings.get(key) }
  return { dismissedBy: 'maintainer', dismissal, reply }
}

/** Authors resolve threads to tidy up, so their click is no decision that the code may be merged. */
async function inClicks({ resolvedBy, downvotedBy }: Thread, people: Participants): Promise<Objection[]> {
  const objections: Objection[] = []
  const decides = async (person: Person): Promise<boolean> =>
    !isAuthor(person, people) && (await people.forge.canWrite(person.login))
  if (resolvedBy && !resolvedBy.isBot) {
    // With a person's token, Plumbline itself may have resolved the thread.
    const dismissedBy = !resolvedBy.ours && (await decides(resolvedBy)) ? 'maintainer' : 'contributor'
    objections.push({ dismissedBy, dismissal: { login: resolvedBy.login, how: 'resolved' } })
  }
  for (const person of downvotedBy.filter(({ isBot }) => !isBot)) {
    const dismissal = { login: person.login, how: 'reaction' } as const
    if (await decides(person)) objections.push({ dismissedBy: 'maintainer', dismissal })
    else if (isAuthor(person, people)) objections.push({ dismissedBy: 'contributor', dismissal })
  }
  return objections
}

async function inThread(thread: Thread, people: Participants): Promise<Objection[]> {
  const answers = thread.comments.flatMap(comment => replyIn(comment) ?? [])
  const readings = new Map(answers.flatMap(({ refusals = {} }) => Object.entries(refusals)))
  const objections = await inClicks(thread, people)
  for (const comment of thread.comments.slice(1)) {
    const objection = await inReply(comment, readings, people)
    if (objection) objections.push(objection)
  }
  if (answers.some(({ conceded }) => conceded))
    objections.push({ dismissedBy: 'model', dismissal: { how: 'conceded' } })
  return objections
}

/** By fingerprint: what a finding's thread holds against it, and the commands that name its id. */
export async function objectionsIn(
  conversation: Conversation,
  people: Participants,
): Promise<Map<string, Objection[]>> {
  const objections = new Map<string, Objection[]>()
  const add = (id: string, more: Objection[]): void => void objections.set(id, [...(objections.get(id) ?? []), ...more])
  for (const [fingerprint, { thread, copies, finding }] of conversation.posted) {
    if (finding.state === 'fixed') continue
    for (const each of [thread, ...copies]) add(fingerprint, await inThread(each, people))
  }
  for (const { author, body } of allComments(conversation).filter(isByPerson)) {
    const request = requestIn(body)
    if (request?.kind !== 'dismiss' || request.ids.length === 0 || !(await people.forge.canWrite(author.login)))
      continue
    const reason = asReason(await masked(request.reason, people))
    const objection: Objection = {
      dismissedBy: 'maintainer',
      dismissal: { login: author.login, how: 'command', reason },
    }
    for (const id of request.ids) add(id, [objection])
  }
  return objections
}
