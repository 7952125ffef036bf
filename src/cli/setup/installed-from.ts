import { existsSync } from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { readTextFile } from '../../adapters/files.ts'
import { openCheckout } from '../../adapters/git/checkout.ts'
import { parseRemoteUrl } from '../../adapters/git/remote-url.ts'

const Lockfile = z.object({ packages: z.record(z.string(), z.object({ resolved: z.string().optional() })) })

/** A clone has a remote. npm records the source of a local or `npx` install, but not of a global one. */
async function sourceOf(root: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  if (existsSync(path.join(root, '.git'))) {
    const checkout = await openCheckout(root, env)
    return checkout.git.answer(['remote', 'get-url', 'origin']).finally(() => checkout.close())
  }
  const { packages } = Lockfile.parse(JSON.parse(readTextFile(path.join(root, '..', '.package-lock.json')).text))
  return /^git\+(.*)/.exec(packages[`node_modules/${path.basename(root)}`]?.resolved ?? '')?.[1]
}

/** The `owner/name@ref` that the copy of Plumbline in `root` came from, if that is known and is on github.com. */
export async function installedFrom(root: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const source = await sourceOf(root, env).catch(() => undefined)
  const [address = '', ref = 'main'] = source?.split('#') ?? []
  const remote = parseRemoteUrl(address)
  return remote?.host === 'github.com' && /^\w+$/.test(ref) ? `${remote.repository}@${ref}` : undefined
}
