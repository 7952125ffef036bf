import { z } from 'zod'
import { fallbackOn, type Person } from '../../domain/forge.ts'
import type { Client } from './client.ts'

const BOT_SUFFIX = '[bot]'

/** GitHub's name for a deleted account. */
const GHOST: Person = { login: 'ghost', isBot: false }

/**
 * An account from REST, an event or GraphQL. GraphQL drops the suffix from a bot's login; it is put back, because a
 * person can hold the same login without it.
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

export type IsUs = (person: Person) => boolean

/** Asks each question about accounts once. */
export class People {
  readonly #client: Client
  readonly #viewer = new Map<string, Promise<IsUs>>()
  readonly #writers = new Map<string, Promise<boolean>>()

  constructor(client: Client) {
    this.#client = client
  }

  identity(): Promise<IsUs> {
    return remember(this.#viewer, 'viewer', async () => {
      const { viewer } = await this.#client.graphql({
        action: 'find out whose token this is',
        permission: 'pull-requests: write',
        query: 'query Viewer { viewer { login } }',
        variables: {},
        reply: z.object({ viewer: z.object({ login: z.string() }) }),
      })
      return person => person.login === viewer.login
    })
  }

  canWrite(login: string): Promise<boolean> {
    return remember(this.#writers, login.toLowerCase(), () =>
      this.#client
        .rest({
          action: "read a person's access to the repository",
          permission: 'contents: read',
          route: 'GET /repos/{owner}/{repo}/collaborators/{username}/permission',
          params: { username: login },
          // Maintainers and custom roles are reported as their base permission.
          reply: z.object({ permission: z.string() }),
        })
        .then(({ permission }) => permission === 'write' || permission === 'admin', fallbackOn('not-found', false)),
    )
  }
}

/** A failure is not remembered. */
function remember<T>(answers: Map<string, Promise<T>>, key: string, ask: () => Promise<T>): Promise<T> {
  const known = answers.get(key)
  if (known) return known
  const answer = ask()
  answers.set(key, answer)
  answer.catch(() => answers.delete(key))
  return answer
}
