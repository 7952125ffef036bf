import type { Forge } from '../../domain/forge.ts'
import { Client, type GitHubOptions } from './client.ts'
import { createComment, createReply, deleteComment, editComment, listComments } from './comments.ts'
import { readFolder } from './folder.ts'
import { People } from './accounts.ts'
import { findOpenPullRequest, getPullRequest, listLinkedIssues } from './pull-requests.ts'
import { createReview } from './review.ts'
import { type SarifUpload, uploadSarif } from './sarif.ts'
import { listThreads, resolveThread } from './threads.ts'

/** Code scanning is GitHub's alone, so uploading to it is not part of `Forge`. */
export type GitHub = Forge & { uploadSarif(upload: SarifUpload): Promise<void> }

/** Sends nothing until a method is called. */
export function connectGitHub(options: GitHubOptions): GitHub {
  const client = new Client(options)
  const people = new People(client)
  return {
    pullRequest: number => getPullRequest(client, number),
    openPullRequestFor: branch => findOpenPullRequest(client, branch),
    linkedIssues: number => listLinkedIssues(client, number),
    canWrite: login => people.canWrite(login),
    readFolder: (repository, path, ref) => readFolder(client, repository, path, ref),
    comments: number => listComments(client, people, number),
    threads: async number => listThreads(client, await people.identity(), number),
    createReview: (number, review) => createReview(client, people, number, review),
    createComment: (number, body) => createComment(client, people, number, body),
    updateComment: (id, body) => editComment(client, 'issues', id, body),
    deleteComment: id => deleteComment(client, 'issues', id),
    reply: (number, commentId, body) => createReply(client, people, { number, commentId }, body),
    updateInlineComment: (id, body) => editComment(client, 'pulls', id, body),
    deleteInlineComment: id => deleteComment(client, 'pulls', id),
    resolveThread: threadId => resolveThread(client, threadId),
    uploadSarif: upload => uploadSarif(client, upload),
  }
}
