import type { Forge } from '../../domain/forge.ts'
import { canWrite, tokenLogin } from './accounts.ts'
import { Client, type GitHubOptions } from './client.ts'
import { createComment, createReply, deleteComment, listComments, updateComment } from './comments.ts'
import { readFolder } from './folder.ts'
import { findOpenPullRequest, getPullRequest, listLinkedIssues } from './pull-requests.ts'
import { listRecentPullRequests } from './recent.ts'
import { createReview } from './review.ts'
import { type SarifUpload, uploadSarif } from './sarif.ts'
import { listThreads, resolveThread } from './threads.ts'

/** Code scanning is GitHub's alone, so uploading to it is not part of `Forge`. */
export type GitHub = Forge & { uploadSarif(upload: SarifUpload): Promise<void> }

/** Sends nothing until a method is called. */
export function connectGitHub(options: GitHubOptions): GitHub {
  const client = new Client(options)
  return {
    pullRequest: number => getPullRequest(client, number),
    openPullRequestFor: branch => findOpenPullRequest(client, branch),
    linkedIssues: number => listLinkedIssues(client, number),
    recentPullRequests: () => listRecentPullRequests(client),
    canWrite: login => canWrite(client, login),
    readFolder: (repository, path, ref) => readFolder(client, repository, path, ref),
    comments: number => listComments(client, number),
    threads: async number => listThreads(client, await tokenLogin(client), number),
    createReview: (number, review) => createReview(client, number, review),
    createComment: (number, body) => createComment(client, number, body),
    updateComment: (_number, id, body) => updateComment(client, 'issues', id, body),
    deleteComment: (_number, id) => deleteComment(client, 'issues', id),
    reply: (number, commentId, body) => createReply(client, number, commentId, body),
    updateInlineComment: (_number, id, body) => updateComment(client, 'pulls', id, body),
    deleteInlineComment: (_number, id) => deleteComment(client, 'pulls', id),
    resolveThread: (_number, threadId) => resolveThread(client, threadId),
    uploadSarif: upload => uploadSarif(client, upload),
  }
}
