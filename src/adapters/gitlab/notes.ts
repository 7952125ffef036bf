// A note is GitLab's word for a comment. One on the diff has a `position`.
import { z } from 'zod'
import { type Comment, fallbackOn } from '../../domain/forge.ts'
import { startAlike } from '../forge-requests.ts'
import { isOwn, tokenUser, toPerson, user } from './accounts.ts'
import { type Client, LARGE_PAGES } from './client.ts'

export const note = z.object({
  id: z.number(),
  body: z.string(),
  author: user,
  created_at: z.string(),
  /** Also changes when a reaction is given or taken back. */
  updated_at: z.string().optional(),
  /** Written by GitLab in someone's name, such as "added 1 commit". */
  system: z.boolean(),
  /** An internal note, which only members can see. */
  confidential: z.boolean().nullish(),
  position: z.object({ new_path: z.string().nullish(), old_path: z.string().nullish() }).nullish(),
  resolved: z.boolean().nullish(),
  resolved_by: user.nullish(),
  resolved_at: z.string().nullish(),
})
export type Note = z.infer<typeof note>

const noteUrl = (client: Client, number: number, id: number): string =>
  `${client.projectUrl}/-/merge_requests/${number}#note_${id}`

/** Internal notes are left out, because an answer or the summary would repeat their words in public. */
export async function toComments(client: Client, number: number, notes: Note[]): Promise<Comment[]> {
  const comments: Comment[] = []
  for (const { id, body, author, created_at: createdAt, system, confidential } of notes) {
    if (system || confidential) continue
    const url = noteUrl(client, number, id)
    comments.push({
      id,
      body,
      url,
      author: await toPerson(client, author),
      isOwn: await isOwn(client, author),
      createdAt,
    })
  }
  return comments
}

function listNotes(client: Client, number: number): Promise<Note[]> {
  return client.call({
    action: "read the merge request's comments",
    send: (api, project) => api.MergeRequestNotes.all(project, number, { ...LARGE_PAGES, sort: 'asc' }),
    reply: z.array(note),
  })
}

export async function listComments(client: Client, number: number): Promise<Comment[]> {
  await tokenUser(client)
  const notes = (await listNotes(client, number)).filter(({ position }) => !position)
  return toComments(client, number, notes)
}

/** Finds the note that starts with the same line as `body`. Anyone can copy that line, so the author is checked too. */
export async function findOwnNote(client: Client, number: number, body: string): Promise<Note | undefined> {
  const { id } = await tokenUser(client)
  return (await listNotes(client, number)).findLast(note => note.author.id === id && startAlike(note.body, body))
}

export async function createNote(client: Client, number: number, body: string): Promise<{ url: string }> {
  const { id } = await client.call(
    {
      action: 'post a comment',
      send: (api, project) => api.MergeRequestNotes.create(project, number, body),
      reply: note,
    },
    () => findOwnNote(client, number, body),
  )
  return { url: noteUrl(client, number, id) }
}

export async function updateNote(client: Client, number: number, id: number, body: string): Promise<void> {
  await client.call({
    action: 'edit a comment',
    send: (api, project) => api.MergeRequestNotes.edit(project, number, id, { body }),
    reply: note,
  })
}

export async function deleteNote(client: Client, number: number, id: number): Promise<void> {
  await client
    .call({
      action: 'delete a comment',
      send: (api, project) => api.MergeRequestNotes.remove(project, number, id),
      reply: z.unknown(),
    })
    .catch(fallbackOn('not-found', undefined))
}
