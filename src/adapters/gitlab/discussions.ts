// A discussion is GitLab's word for a thread.
import pLimit from 'p-limit'
import { z } from 'zod'
import { fallbackOn, ForgeError, MARKER_PREFIX, type Person, type Thread } from '../../domain/forge.ts'
import { isOwn, tokenUser, toPerson, user } from './accounts.ts'
import { type Client, LARGE_PAGES } from './client.ts'
import { findOwnNote, type Note, note, toComments } from './notes.ts'

const PARALLEL_READS = 4
const THUMBS_DOWN = /^thumbsdown(_tone\d)?$/
const OUTDATED_NOTE = /^changed this (line|file) in /
/** How long after resolving a thread for a push GitLab may take to write that the push changed its line. */
const PUSH_NOTE_DELAY_MS = 60_000

export const discussion = z.object({ id: z.string(), notes: z.array(note) })
type Discussion = z.infer<typeof discussion>

function listDiscussions(client: Client, number: number): Promise<Discussion[]> {
  return client.call({
    action: "read the merge request's threads",
    send: (api, project) => api.MergeRequestDiscussions.all(project, number, LARGE_PAGES),
    reply: z.array(discussion),
  })
}

export async function listThreads(client: Client, number: number): Promise<Thread[]> {
  await tokenUser(client)
  const discussions = await listDiscussions(client, number)
  const threads = await pLimit(PARALLEL_READS).map(discussions, each => toThread(client, number, each))
  return threads.filter(thread => thread !== undefined)
}

async function toThread(client: Client, number: number, { id, notes }: Discussion): Promise<Thread | undefined> {
  const opening = notes.find(({ system }) => !system)
  const path = opening?.position?.new_path ?? opening?.position?.old_path
  if (!opening || !path) return undefined
  const comments = await toComments(client, number, notes)
  if (comments.length === 0) return undefined
  return {
    id,
    path,
    comments,
    resolvedBy: await resolverOf(client, opening, notes),
    downvotedBy: await downvotersOf(client, number, opening),
  }
}

/**
 * A project can have each push resolve the threads on lines that it changes. GitLab records that in the name of whoever
 * pushed, and only the note that follows tells it from a click. It is nobody's decision, so it counts as a bot's.
 */
async function resolverOf(client: Client, opening: Note, notes: Note[]): Promise<Thread['resolvedBy']> {
  const { resolved, resolved_by: resolver, resolved_at: resolvedAt } = opening
  if (!resolved) return undefined
  if (!resolver) return { login: 'ghost', isBot: false, isOwn: false }
  const isByPush = notes.some(({ system, body, author, created_at: createdAt }) => {
    const delay = Date.parse(createdAt) - Date.parse(resolvedAt ?? createdAt)
    return system && author.id === resolver.id && OUTDATED_NOTE.test(body) && delay >= 0 && delay <= PUSH_NOTE_DELAY_MS
  })
  const { login, isBot } = await toPerson(client, resolver)
  return { login, isBot: isBot || isByPush, isOwn: await isOwn(client, resolver) }
}

/** Reactions cost a request for each note, so they are read only where a finding may be, and again only after a change. */
async function downvotersOf(client: Client, number: number, { id, body, updated_at }: Note): Promise<Person[]> {
  if (!body.startsWith(MARKER_PREFIX)) return []
  return client.cached(`reactions ${id} ${updated_at}`, () => readDownvoters(client, number, id))
}

async function readDownvoters(client: Client, number: number, noteId: number): Promise<Person[]> {
  const reactions = await client
    .call({
      action: "read a comment's reactions",
      send: (api, project) => api.MergeRequestNoteAwardEmojis.all(project, number, noteId, LARGE_PAGES),
      reply: z.array(z.object({ name: z.string(), user })),
    })
    // A concurrent run may have deleted the comment.
    .catch(fallbackOn('not-found', []))
  const people: Person[] = []
  for (const { name, user } of reactions) if (THUMBS_DOWN.test(name)) people.push(await toPerson(client, user))
  return people
}

export async function createReply(client: Client, number: number, noteId: number, body: string): Promise<void> {
  const thread = (await listDiscussions(client, number)).find(({ notes }) => notes.some(({ id }) => id === noteId))
  if (!thread) throw new ForgeError('not-found', 'Could not reply in a thread: it has been deleted.')
  await client.call(
    {
      action: 'reply in a thread',
      send: (api, project) => api.MergeRequestDiscussions.addNote(project, number, thread.id, body),
      reply: note,
    },
    () => findOwnNote(client, number, body),
  )
}

/**
 * Resolves a thread note by note, because a Reporter may resolve its own notes but not a whole thread. The first note
 * comes last, so that it stays open if a person's reply cannot be resolved.
 */
export async function resolveDiscussion(client: Client, number: number, id: string): Promise<boolean> {
  const notes = (await listDiscussions(client, number)).find(each => each.id === id)?.notes ?? []
  for (const { id: noteId } of notes.filter(({ resolved }) => resolved === false).reverse()) {
    const isAllowed = await client
      .call({
        action: 'resolve a thread',
        send: (api, project) => api.MergeRequestDiscussions.editNote(project, number, id, noteId, { resolved: true }),
        reply: note,
      })
      .then(() => true, fallbackOn('forbidden', false))
    if (!isAllowed) return false
  }
  return true
}
