import { z } from 'zod'
import { fallbackOn, ForgeError, NO_ACCESS, type Person } from '../../domain/forge.ts'
import type { Client } from './client.ts'
import { WITHOUT_ACCESS_TOKEN } from './failure.ts'

/** A Developer is the lowest role that can push. */
const ROLES = { none: 0, reporter: 20, developer: 30 }
/** GitLab makes an account of this form for each access token of a project or a group. */
const TOKEN_ACCOUNT = /^(project|group)_\d+_bot/

export const user = z.object({ id: z.number(), username: z.string() })
export type User = z.infer<typeof user>

/** The account that the token belongs to. */
export async function tokenUser(client: Client): Promise<User> {
  const { kind } = client.credential
  if (kind !== 'access-token')
    throw new ForgeError('forbidden', "Could not read the merge request's comments.", WITHOUT_ACCESS_TOKEN[kind])
  return client.cached('token user', () =>
    client.call({ action: 'find out whose token this is', send: api => api.Users.showCurrentUser(), reply: user }),
  )
}

export const isOwn = async (client: Client, { id }: User): Promise<boolean> => id === (await tokenUser(client)).id

/** Only an account's own page says whether it is a bot. One whose page is hidden is taken for a person. */
export async function toPerson(client: Client, { id, username }: User): Promise<Person> {
  const isBot = (): Promise<boolean> =>
    client
      .call({
        action: 'read an account',
        send: api => api.Users.show(id),
        reply: z.object({ bot: z.boolean().default(false) }).transform(({ bot }) => bot),
      })
      .catch(fallbackOn(NO_ACCESS, false))
  return {
    login: username,
    isBot: client.credential.kind === 'access-token' && (await client.cached(`bot ${id}`, isBot)),
  }
}

const member = z
  .object({ access_level: z.number(), state: z.string(), membership_state: z.string().default('active') })
  // A blocked account and one that awaits a seat keep their roles, but cannot use them.
  .transform(({ access_level: role, state, membership_state: membership }) =>
    state === 'active' && membership === 'active' ? role : ROLES.none,
  )

export const canWrite = (client: Client, login: string): Promise<boolean> => hasRole(client, login, 'developer')

/** A stranger's token has a bot too, but only a Maintainer or an Owner can give one a role in this project. */
export const isTokenBot = async (client: Client, { login, isBot }: Person): Promise<boolean> =>
  isBot && TOKEN_ACCOUNT.test(login) && hasRole(client, login, 'reporter')

async function hasRole(client: Client, login: string, role: keyof typeof ROLES): Promise<boolean> {
  return (await client.cached(`role ${login.toLowerCase()}`, () => roleOf(client, login))) >= ROLES[role]
}

async function roleOf(client: Client, login: string): Promise<number> {
  const action = "read a person's access to the project"
  const [found] = await client.call({ action, send: api => api.Users.all({ username: login }), reply: z.array(user) })
  if (!found) return ROLES.none
  return client
    .call({
      action,
      // This also finds members of a parent group or an invited group, with their highest role.
      send: (api, project) => api.ProjectMembers.show(project, found.id, { includeInherited: true }),
      reply: member,
    })
    .catch(fallbackOn('not-found', ROLES.none))
}
