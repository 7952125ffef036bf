import { z } from 'zod'
import type { RecentPullRequest } from '../../domain/recent-pull-requests.ts'
import { toPerson, user } from './accounts.ts'
import { type Client, LARGE_PAGES } from './client.ts'
import { listThreads } from './discussions.ts'
import { listComments } from './notes.ts'

const listed = z.object({
  iid: z.number(),
  author: user,
  state: z.string(),
  created_at: z.string(),
  user_notes_count: z.number(),
})

/** GitLab's own order is the most recently opened first. */
export async function* listRecentMergeRequests(client: Client): AsyncIterable<RecentPullRequest> {
  // A merge request that is opened meanwhile moves the others to later pages.
  const seen = new Set<number>()
  for (let page = 1; ; page++) {
    const requests = await client.call({
      action: 'list the merge requests',
      send: (api, projectId) => api.MergeRequests.all({ ...LARGE_PAGES, projectId, page }),
      reply: z.array(listed),
    })
    for (const { iid: number, author, state, created_at: createdAt, user_notes_count: notes } of requests) {
      if (seen.has(number)) continue
      seen.add(number)
      const [comments, threads] =
        notes > 0 ? await Promise.all([listComments(client, number), listThreads(client, number)]) : [[], []]
      yield {
        number,
        author: await toPerson(client, author),
        // A merge request is `locked` for the moment in which it is being merged.
        state: state === 'merged' || state === 'closed' ? state : 'open',
        createdAt,
        comments,
        threads,
      }
    }
    if (requests.length < LARGE_PAGES.perPage) return
  }
}
