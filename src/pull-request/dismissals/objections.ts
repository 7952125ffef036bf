import type { DismissBy, Finding } from '../../domain/finding.ts'
import { digest, normaliseCode } from '../../domain/fingerprint.ts'
import { type Comment, type ConversationReader, hasLogin, type Person, type Thread } from '../../domain/forge.ts'
import type { SecretScanner } from '../../domain/secrets.ts'
import { clip, oneLine } from '../../report/text.ts'
import { maskProse } from '../../secrets/masking.ts'
import { isExplicitRefusal, ownWords, parseCommand } from '../comments/commands.ts'
import type { TriggerComment } from '../comments/comment-action.ts'
import { commentsWithThreads, type Conversation } from '../conversation.ts'
import { hasMarker, parseReplyMarker } from '../markers.ts'

const MAX_REASON_LENGTH = 300

/** A reply, command, resolved thread or thumbs-down that rejects a finding. */
export interface Objection extends Required<Pick<Finding, 'dismissedBy'>> {
  dismissal: NonNullable<Finding['dismissal']>
  /** Set for a reply in free text, which the model must classify. `refuses` is absent until then. `text` is masked. */
  reply?: { key: string; text: string; refuses: boolean | undefined; comment: TriggerComment }
  /** Set for a command by someone with write access, whose reason may teach a lesson. `words` is masked. */
  reasoned?: { key: string; words: string; comment: TriggerComment }
}

interface ObjectionSources {
  forge: ConversationReader
  /** The pull request's author. */
  author: Person
  scan: SecretScanner
  dismissBy?: DismissBy | undefined
}

/** The key depends on the text, so that an edited reply is classified again. */
export const replyKey = ({ id, body }: Pick<Comment, 'id' | 'body'>): string => digest([id, normaliseCode(body)])

export const maskComment = async (text: string, scan: SecretScanner): Promise<string> =>
  text ? maskProse('comment', text, scan) : ''

/** Mask the text first: a secret that has been cut in half is no longer recognised. */
const toReason = (text: string): string | undefined => clip(oneLine(ownWords(text)), MAX_REASON_LENGTH) || undefined

const isAuthor = (person: Person, { author }: Pick<ObjectionSources, 'author'>): boolean =>
  hasLogin(person, author.login)

/** True if this person's words cannot lift the gate, although they have write access. */
export const needsSecondPerson = (writer: Person, rules: Pick<ObjectionSources, 'author' | 'dismissBy'>): boolean =>
  rules.dismissBy === 'others' && isAuthor(writer, rules)

const standingOf = (writer: Person, sources: ObjectionSources): Objection['dismissedBy'] =>
  needsSecondPerson(writer, sources) ? 'contributor' : 'maintainer'

function commandByWriter(comment: TriggerComment, reason: string, sources: ObjectionSources): Objection {
  return {
    dismissedBy: standingOf(comment.author, sources),
    dismissal: { login: comment.author.login, how: 'command', reason: toReason(reason) },
    reasoned: { key: replyKey(comment), words: ownWords(reason), comment },
  }
}

/** With a personal token, Plumbline's comments do not come from a bot, so only the marker identifies them. */
export const isByPerson = (comment: Comment): boolean => !comment.author.isBot && !hasMarker(comment)

async function objectionInReply(
  comment: Comment & TriggerComment,
  knownRefusals: Map<string, boolean>,
  sources: ObjectionSources,
): Promise<Objection | undefined> {
  const { author, body } = comment
  const [command, isExplicit] = [parseCommand(body), isExplicitRefusal(body)]
  if (!isByPerson(comment) || (command && !isExplicit)) return undefined
  const canWrite = await sources.forge.canWrite(author.login)
  // Anyone can reply on a public repository, so only replies by people with write access go to the model.
  if (!canWrite && !(isAuthor(author, sources) && isExplicit)) return undefined
  const text = await maskComment(command?.kind === 'dismiss' ? command.reason : body, sources.scan)
  if (command && canWrite) return commandByWriter(comment, text, sources)
  const dismissal = { login: author.login, how: command ? 'command' : 'reply', reason: toReason(text) } as const
  if (!canWrite) return { dismissedBy: 'contributor', dismissal }
  const dismissedBy = standingOf(author, sources)
  if (isExplicit) return { dismissedBy, dismissal }
  const key = replyKey(comment)
  return { dismissedBy, dismissal, reply: { key, text, refuses: knownRefusals.get(key), comment } }
}

/** Authors resolve threads to tidy up, so an author's click never stops a finding from counting for `fail-on`. */
async function objectionsByClick({ resolvedBy, downvotedBy }: Thread, sources: ObjectionSources): Promise<Objection[]> {
  const objections: Objection[] = []
  const mayDismiss = async (person: Person): Promise<boolean> =>
    !isAuthor(person, sources) && (await sources.forge.canWrite(person.login))
  if (resolvedBy && !resolvedBy.isBot) {
    // With a personal token, Plumbline itself may have resolved the thread.
    const dismissedBy = !resolvedBy.isOwn && (await mayDismiss(resolvedBy)) ? 'maintainer' : 'contributor'
    objections.push({ dismissedBy, dismissal: { login: resolvedBy.login, how: 'resolved' } })
  }
  for (const person of downvotedBy.filter(({ isBot }) => !isBot)) {
    const dismissal = { login: person.login, how: 'reaction' } as const
    if (await mayDismiss(person)) objections.push({ dismissedBy: 'maintainer', dismissal })
    else if (isAuthor(person, sources)) objections.push({ dismissedBy: 'contributor', dismissal })
  }
  return objections
}

async function objectionsInThread(thread: Thread, sources: ObjectionSources): Promise<Objection[]> {
  const ownReplies = thread.comments.flatMap(comment => parseReplyMarker(comment) ?? [])
  const knownRefusals = new Map(ownReplies.flatMap(({ refusals = {} }) => Object.entries(refusals)))
  const objections = await objectionsByClick(thread, sources)
  for (const comment of thread.comments.slice(1)) {
    const objection = await objectionInReply(
      { ...comment, threadStartId: thread.comments[0]?.id },
      knownRefusals,
      sources,
    )
    if (objection) objections.push(objection)
  }
  if (ownReplies.some(({ conceded }) => conceded))
    objections.push({ dismissedBy: 'model', dismissal: { how: 'conceded' } })
  return objections
}

/** Collects the objections in each finding's thread and the commands that name its id, keyed by its fingerprint. */
export async function collectObjections(
  conversation: Conversation,
  sources: ObjectionSources,
): Promise<Map<string, Objection[]>> {
  const objections = new Map<string, Objection[]>()
  const add = (id: string, more: Objection[]): void => void objections.set(id, [...(objections.get(id) ?? []), ...more])
  for (const [fingerprint, { thread, copies, finding }] of conversation.posted) {
    if (finding.state === 'fixed') continue
    for (const each of [thread, ...copies]) add(fingerprint, await objectionsInThread(each, sources))
  }
  for (const comment of commentsWithThreads(conversation).filter(isByPerson)) {
    const { author, body } = comment
    const command = parseCommand(body)
    if (command?.kind !== 'dismiss' || command.ids.length === 0 || !(await sources.forge.canWrite(author.login)))
      continue
    const objection = commandByWriter(comment, await maskComment(command.reason, sources.scan), sources)
    for (const id of command.ids) add(id, [objection])
  }
  return objections
}
