import { z } from 'zod'
import { fallbackOn, ForgeError } from '../../domain/forge.ts'
import { type Client, LARGE_PAGES } from './client.ts'

const WANTED = /\.(md|json)$/i
const SYMLINK_MODE = '120000'
/** Each file costs a request. */
const MAX_ENTRIES = 300

const entry = z.object({ type: z.string(), path: z.string(), mode: z.string() })

export async function readFolder(
  client: Client,
  project: string,
  folder: string,
  ref = 'HEAD',
): Promise<{ path: string; text: string }[]> {
  const segments = folder.split('/').filter(segment => segment !== '' && segment !== '.')
  const name = client.quote(`${project}/${folder}`)
  if (segments.includes('..'))
    throw new ForgeError('invalid', `"${name}" is not a path in a project. Use group/name/path.`)
  const path = segments.join('/')
  const action = `read ${name}`

  const maxPages = MAX_ENTRIES / LARGE_PAGES.perPage + 1
  const entries = await client
    .call({
      action,
      send: api =>
        api.Repositories.allRepositoryTrees(project, { ...LARGE_PAGES, maxPages, path, ref, recursive: true }),
      reply: z.array(entry),
    })
    .catch(fallbackOn('not-found', []))
  if (entries.length > MAX_ENTRIES)
    throw new ForgeError('invalid', `${name} has over ${MAX_ENTRIES} files and folders. Name a smaller folder.`)
  const wanted = entries.filter(({ type, mode, path }) => type === 'blob' && mode !== SYMLINK_MODE && WANTED.test(path))

  // Git has no empty folder, so a path without entries is a file, or is missing, which reading it reports.
  const paths = entries.length === 0 ? [path] : wanted.map(file => file.path).sort()
  const files: { path: string; text: string }[] = []
  for (const path of paths) {
    const { content } = await client.call({
      action,
      send: api => api.RepositoryFiles.show(project, path, ref),
      reply: z.object({ content: z.string() }),
    })
    if (WANTED.test(path)) files.push({ path, text: Buffer.from(content, 'base64').toString() })
  }
  return files
}
