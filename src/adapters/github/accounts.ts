import { z } from 'zod'
import { fallbackOn, type Person } from '../../domain/forge.ts'
import type { Client } from './client.ts'

const BOT_SUFFIX = '[bot]'

/** GitHub's name for a deleted account. */
const GHOST: Person = { login: 'ghost', isBot: false }

/**
 * Parses an account from REST, GraphQL or an event. GraphQL drops the suffix from a bot's login. It is put back here,
 * because a person can hold the same login without the suffix.
 */
export const account: z.ZodType<Person> = z
  .object({ login: z.string(), type: z.string().optional(), __typename: z.string().optional() })
  .nullish()
  .transform(user => {
    if (!user) return GHOST
    if (user.login.endsWith(BOT_SUFFIX)) return { login: user.login, isBot: true }
    if (user.__typename === 'Bot') return { login: user.login + BOT_SUFFIX, isBot: true }
    return { login: user.login, isBot: user.type === 'Bot' }
  })

/** The login of the account that the token belongs to. */
export function tokenLogin(client: Client): Promise<string> {
  return client.cached('viewer', () =>
    client.graphql({
      action: 'find out whose token this is',
      query: 'query Viewer { viewer { login } }',
      variables: {},
      reply: z.object({ viewer: z.object({ login: z.string() }) }).transform(data => data.viewer.login),
    }),
  )
}

export function canWrite(client: Client, login: string): Promise<boolean> {
  const call = {
    action: "read a person's access to the repository",
    permission: 'contents: read',
    route: 'GET /repos/{owner}/{repo}/collaborators/{username}/permission',
    params: { username: login },
    // GitHub reports the Maintain role and custom roles as the permission that they build on.
    reply: z.object({ permission: z.string() }).transform(({ permission }) => ['write', 'admin'].includes(permission)),
  }
  return client.cached(`access ${login.toLowerCase()}`, () => client.rest(call).catch(fallbackOn('not-found', false)))
}
