import { z } from 'zod'

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }'

export interface Page<T> {
  items: T[]
  /** Absent on the last page. */
  cursor: string | undefined
}

/** One page of a GraphQL connection. Nodes that the token may not see arrive as null and are left out. */
export function pageOf<T>(node: z.ZodType<T>): z.ZodType<Page<T>> {
  const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() })
  return z.object({ nodes: z.array(node.nullable()), pageInfo }).transform(page => ({
    items: page.nodes.filter(item => item !== null),
    cursor: (page.pageInfo.hasNextPage && page.pageInfo.endCursor) || undefined,
  }))
}

/** Collects the items of every page. Pass `first` if the first page came inside another response. */
export async function allPages<T>(fetchPage: (after?: string) => Promise<Page<T>>, first?: Page<T>): Promise<T[]> {
  let page = first ?? (await fetchPage())
  const items = [...page.items]
  while (page.cursor) {
    page = await fetchPage(page.cursor)
    items.push(...page.items)
  }
  return items
}

/** Unwraps the answer to a query that starts with `repository { pullRequest`. */
export const inPullRequest = <T>(pullRequest: z.ZodType<T>): z.ZodType<T> =>
  z.object({ repository: z.object({ pullRequest }) }).transform(data => data.repository.pullRequest)
