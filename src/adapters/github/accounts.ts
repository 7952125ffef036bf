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

/** Looks up accounts, and caches the answers for the rest of the run. */
export class Accounts {
  readonly #client: Client
  readonly #tokenLogin = new Map<string, Promise<string>>()
  readonly #writers = new Map<string, Promise<boolean>>()

  constructor(client: Client) {
    this.#client = client
  }

  /** The login of the account that the token belongs to. */
  tokenLogin(): Promise<string> {
    return cached(this.#tokenLogin, 'viewer', async () => {
      const { viewer } = await this.#client.graphql({
        action: 'find out whose token this is',
        permission: 'pull-requests: write',
        query: 'query Viewer { viewer { login } }',
        variables: {},
        reply: z.object({ viewer: z.object({ login: z.string() }) }),
      })
      return viewer.login
    })
  }

  canWrite(login: string): Promise<boolean> {
    return cached(this.#writers, login.toLowerCase(), () =>
      this.#client
        .rest({
          action: "read a person's access to the repository",
          permission: 'contents: read',
          route: 'GET /repos/{owner}/{repo}/collaborators/{username}/permission',
          params: { username: login },
          // GitHub reports the Maintain role and custom roles as the permission that they build on.
          reply: z.object({ permission: z.string() }),
        })
        .then(({ permission }) => permission === 'write' || permission === 'admin', fallbackOn('not-found', false)),
    )
  }
}

/** A failure is not cached, so the next call tries again. */
function cached<T>(cache: Map<string, Promise<T>>, key: string, load: () => Promise<T>): Promise<T> {
  const known = cache.get(key)
  if (known) return known
  const answer = load()
  cache.set(key, answer)
  answer.catch(() => cache.delete(key))
  return answer
}
