import { createHash } from 'node:crypto'
import type { PullRequest } from '../github/pull-request.ts'
import { type Call, found, ok, page, pullOf, refusal } from './http.ts'
import { type Discussion, type Note, ROLES, type Site } from './site.ts'
import { isValidPosition } from './versions.ts'

const QUICK_ACTION =
  /^\/(approve|assign|assign_reviewer|cc|close|draft|label|lock|merge|milestone|ready|rebase|reopen|shrug|target_branch|title|unapprove|unlabel)( .*)?$/gim

const hashOf = (id: unknown) => createHash('sha1').update(String(id)).digest('hex')

function noteJson(site: Site, note: Note, thread?: Discussion) {
  const line = thread && { [thread.side === 'LEFT' ? 'old_line' : 'new_line']: thread.line }
  const resolvable = !!thread && !note.system
  return {
    id: note.id,
    type: thread ? 'DiffNote' : null,
    body: note.body,
    author: site.user(note.author),
    created_at: note.createdAt,
    // A reaction changes this too.
    updated_at: new Date(Date.parse(note.createdAt) + (thread?.thumbsDown.length ?? 0)).toISOString(),
    system: !!note.system,
    confidential: !!note.internal,
    internal: !!note.internal,
    position:
      thread && (thread.position ?? { position_type: 'text', old_path: thread.path, new_path: thread.path, ...line }),
    resolvable,
    ...(resolvable && {
      resolved: thread.resolved,
      resolved_by: thread.resolved ? site.user(thread.resolvedBy ?? null) : null,
      // Unless a test says when, it was just now.
      resolved_at: thread.resolved ? (thread.resolvedAt ?? site.now()) : null,
    }),
  }
}

/** Notes on the whole merge request are one discussion if they have the same `discussionId`. */
function discussionsOf(pull: PullRequest): { id: string; notes: Note[]; thread?: Discussion }[] {
  const general = Map.groupBy<string, Note>(pull.comments, note => note.discussionId ?? hashOf(note.id))
  return [
    ...Array.from(general, ([id, notes]) => ({ id, notes })),
    ...pull.threads.map(thread => ({ id: hashOf(thread.id), notes: thread.comments, thread })),
  ].sort((a, b) => a.notes[0]!.id - b.notes[0]!.id)
}

const discussionJson = (site: Site, { id, notes, thread }: ReturnType<typeof discussionsOf>[number]) => ({
  id,
  individual_note: !thread && notes.length === 1,
  notes: notes.map(note => noteJson(site, note, thread)),
})

const discussionOf = (call: Call) =>
  found(
    discussionsOf(pullOf(call)).find(({ id }) => id === call.params.discussion_id),
    'Discussion',
  )

const notesOf = (pull: PullRequest) =>
  discussionsOf(pull)
    .flatMap(({ notes, thread }) => notes.map(note => ({ note, thread })))
    .sort((a, b) => a.note.id - b.note.id)

const noteOf = (call: Call) => found(notesOf(pullOf(call)).find(({ note }) => note.id === call.params.note_id))

function ownNoteOf(call: Call) {
  const kept = noteOf(call)
  const { site } = call
  if (kept.note.author !== site.viewer && site.roleOf(site.viewer) < ROLES.maintainer) throw refusal(403, 'Forbidden')
  return kept
}

/** The text as GitLab stores it. Quick actions outside a fence run, also when a note is edited. */
function bodyOf({ site, params: { body } }: Call) {
  if (site.roleOf(site.viewer) < ROLES.reporter && site.private) throw refusal(403, 'Forbidden')
  if (body.length > 1_000_000) throw refusal(400, 'Bad request - Note {:note=>["is too long"]}')
  const text: string = body.replaceAll('\r', '').trimEnd()
  site.quickActions.push(...(text.replace(/^```[^]+?\n```$/gm, '').match(QUICK_ACTION) ?? []))
  return text
}

export const listNotes = (call: Call) => {
  const notes = notesOf(pullOf(call))
  return page(call, call.params.sort === 'asc' ? notes : notes.reverse(), ({ note, thread }) =>
    noteJson(call.site, note, thread),
  )
}

export function createNote(call: Call) {
  const pull = pullOf(call)
  pull.comment(call.site.viewer, bodyOf(call))
  return ok(noteJson(call.site, pull.comments.at(-1)!), 201)
}

export function updateNote(call: Call) {
  const { note, thread } = ownNoteOf(call)
  note.body = bodyOf(call)
  return ok(noteJson(call.site, note, thread))
}

export function deleteNote(call: Call) {
  const [pull, { note, thread }] = [pullOf(call), ownNoteOf(call)]
  const notes = thread?.comments ?? pull.comments
  notes.splice(notes.indexOf(note), 1)
  if (thread && notes.length === 0) {
    const { threads } = pull.reviews.find(({ id }) => id === thread.reviewId)!
    threads.splice(threads.indexOf(thread), 1)
  }
  return ok('', 204)
}

export function listReactions(call: Call) {
  const { note, thread } = noteOf(call)
  const logins = thread?.comments[0] === note ? thread.thumbsDown : []
  const reactions = logins.map(login => ({ name: 'thumbsdown', user: call.site.user(login) }))
  // A reaction of another kind, which must not count.
  return page(call, [{ name: 'thumbsup', user: call.site.user('mia') }, ...reactions])
}

export const listDiscussions = (call: Call) =>
  page(call, discussionsOf(pullOf(call)), discussion => discussionJson(call.site, discussion))

export function createDiscussion(call: Call) {
  const [pull, { site }, { position }] = [pullOf(call), call, call.params]
  if (!isValidPosition(site.repo, pull, position))
    throw refusal(400, 'Bad request - Note {:line_code=>["can\'t be blank", "must be a valid line code"]}')
  const [side, number] = position.new_line ? (['RIGHT', 'new_line'] as const) : (['LEFT', 'old_line'] as const)
  const lines = { side, line: position[number], startLine: position.line_range?.start[number] }
  const comments = [{ path: position.new_path, ...lines, body: bodyOf(call) }]
  const thread = Object.assign(pull.review(site.viewer, { commit: position.head_sha, comments }).threads[0]!, {
    position,
  })
  return ok(discussionJson(site, { id: hashOf(thread.id), notes: thread.comments, thread }), 201)
}

export function createReply(call: Call) {
  const [pull, { id, thread }] = [pullOf(call), discussionOf(call)]
  if (thread) pull.replyTo(thread, call.site.viewer, bodyOf(call))
  else pull.comment(call.site.viewer, bodyOf(call))
  const note = Object.assign((thread ?? pull).comments.at(-1)!, { discussionId: id })
  return ok(noteJson(call.site, note, thread), 201)
}

/** A note's author may resolve it, as may a Developer. A thread is resolved once all its notes are. */
export function resolveNote(call: Call) {
  const [{ site }, { note, thread }] = [call, noteOf(call)]
  if (note.author !== site.viewer && site.roleOf(site.viewer) < ROLES.developer) throw refusal(403, 'Forbidden')
  if (!thread || note.system) throw refusal(400, 'Bad request - Note is not resolvable')
  note.resolved = true
  if (thread.comments.every((each: Note) => each.system || each.resolved))
    Object.assign(thread, { resolved: true, resolvedBy: site.viewer })
  return ok(noteJson(site, note, thread))
}
