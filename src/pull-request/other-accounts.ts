import { type Comment, fallbackOn, type Forge, ForgeError, NO_ACCESS, type Person } from '../domain/forge.ts'
import { hasMarker, isContinuation, isSummary, stepNameOf } from './markers.ts'

/** For a summary or its continuation, the name of the step whose state it holds. */
function stepOf(comment: Comment): string | undefined {
  const [name = '', asOwn] = [stepNameOf(comment), { ...comment, isOwn: true }]
  return isSummary(asOwn, name) || isContinuation(asOwn, name) ? name : undefined
}

/** Who wrote what looks like this step's summary, if the step has none that it trusts. Anyone may have forged it. */
export function untrustedReviewer(comments: Comment[], name: string): Person | undefined {
  const summaries = comments.filter(comment => stepOf(comment) === name)
  return summaries.some(({ isOwn }) => isOwn) ? undefined : summaries[0]?.author
}

/**
 * Makes the posts of other accounts count as Plumbline's own, so that a run with a personal or a new token carries on
 * from what a bot has posted. GitHub lets someone with write access edit those posts. Where a forge does not, the run
 * writes a summary of its own, which from then on is the one that counts for it, and leaves the others as they are.
 */
export function withPostsOf(forge: Forge, isPlumbline: (author: Person) => Promise<boolean>): Forge {
  const adopted = new Set<number>()

  async function adopt(comments: Comment[]): Promise<Comment[]> {
    const stepsWithOwnSummary = comments.flatMap(comment => (comment.isOwn && stepOf(comment)) || [])
    const result: Comment[] = []
    for (const comment of comments) {
      const isCandidate = !comment.isOwn && hasMarker(comment) && !stepsWithOwnSummary.includes(stepOf(comment) ?? '')
      const isAdopted = isCandidate && (await isPlumbline(comment.author))
      if (isAdopted) adopted.add(comment.id)
      result.push(isAdopted ? { ...comment, isOwn: true } : comment)
    }
    return result
  }

  const ifAllowed = (id: number, edit: Promise<void>): Promise<void> =>
    adopted.has(id) ? edit.catch(fallbackOn(NO_ACCESS, undefined)) : edit

  return {
    ...forge,
    comments: async number => adopt(await forge.comments(number)),
    threads: async number =>
      Promise.all(
        (await forge.threads(number)).map(async thread => ({ ...thread, comments: await adopt(thread.comments) })),
      ),
    updateComment: (number, id, body) =>
      forge.updateComment(number, id, body).catch((error: unknown) => {
        // A comment that is not found is written anew.
        const isRefused = adopted.has(id) && error instanceof ForgeError && error.kind === 'forbidden'
        throw isRefused ? new ForgeError('not-found', error.problem) : error
      }),
    deleteComment: (number, id) => ifAllowed(id, forge.deleteComment(number, id)),
    updateInlineComment: (number, id, body) => ifAllowed(id, forge.updateInlineComment(number, id, body)),
  }
}
