import type { Forge, Person } from '../../domain/forge.ts'
import { canWrite, isTokenBot } from './accounts.ts'
import { Client, type GitLabOptions } from './client.ts'
import { createReply, listThreads, resolveDiscussion } from './discussions.ts'
import { readFolder } from './folder.ts'
import { findOpenMergeRequest, getMergeRequest, listLinkedIssues } from './merge-requests.ts'
import { createNote, deleteNote, listComments, updateNote } from './notes.ts'
import { listRecentMergeRequests } from './recent.ts'
import { createReview } from './review.ts'

export interface GitLab extends Forge {
  /** True for the account of a project's or a group's access token that has at least the Reporter role here. */
  isTokenBot: (person: Person) => Promise<boolean>
}

/** Sends nothing until a method is called. */
export function connectGitLab(options: GitLabOptions): GitLab {
  const client = new Client(options)
  return {
    pullRequest: number => getMergeRequest(client, number),
    openPullRequestFor: branch => findOpenMergeRequest(client, branch),
    linkedIssues: number => listLinkedIssues(client, number),
    recentPullRequests: () => listRecentMergeRequests(client),
    canWrite: login => canWrite(client, login),
    isTokenBot: person => isTokenBot(client, person),
    readFolder: (project, path, ref) => readFolder(client, project, path, ref),
    comments: number => listComments(client, number),
    threads: number => listThreads(client, number),
    createReview: (number, review) => createReview(client, number, review),
    createComment: (number, body) => createNote(client, number, body),
    updateComment: (number, id, body) => updateNote(client, number, id, body),
    deleteComment: (number, id) => deleteNote(client, number, id),
    reply: (number, noteId, body) => createReply(client, number, noteId, body),
    updateInlineComment: (number, id, body) => updateNote(client, number, id, body),
    deleteInlineComment: (number, id) => deleteNote(client, number, id),
    resolveThread: (number, id) => resolveDiscussion(client, number, id),
  }
}
