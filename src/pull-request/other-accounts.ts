import type { Comment, Forge, Person } from '../domain/forge.ts'
import { hasMarker } from './markers.ts'

/**
 * Makes the posts of other accounts count as Plumbline's own, so that a run with a personal or a renewed token carries
 * on from what a bot has posted.
 */
export function withPostsOf(forge: Forge, isPlumbline: (author: Person) => Promise<boolean>): Forge {
  async function adopt(comments: Comment[]): Promise<Comment[]> {
    const adopted: Comment[] = []
    for (const comment of comments)
      adopted.push({ ...comment, isOwn: comment.isOwn || (hasMarker(comment) && (await isPlumbline(comment.author))) })
    return adopted
  }
  return {
    ...forge,
    comments: async number => adopt(await forge.comments(number)),
    threads: async number =>
      Promise.all(
        (await forge.threads(number)).map(async thread => ({ ...thread, comments: await adopt(thread.comments) })),
      ),
  }
}
