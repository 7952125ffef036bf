import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { getOrCreate } from '../../domain/collections.ts'
import type { PathAttributes, Repository, Snapshot } from '../../domain/repository.ts'
import { type RevisionSearch, createRevisionSearch } from '../search/search.ts'
import { type BlobReader, classify, createBlobReader, listTree, textOf } from './blobs.ts'
import { type Checkout, type CheckoutOptions, openCheckout } from './checkout.ts'
import { changedFiles, withHunks } from './diff.ts'
import type { Git } from './git.ts'
import { createLineHistory } from './line-history.ts'

const ATTRIBUTES = { 'linguist-generated': 'generated', 'linguist-vendored': 'vendored' } as const

function createSnapshot(git: Git, revision: string, readBlob: BlobReader): Snapshot {
  let listing: Promise<{ ids: Map<string, string>; tracked: string[]; links: Map<string, string> }> | undefined
  const list = (): NonNullable<typeof listing> =>
    (listing ??= listTree(git, revision).then(({ files, links }) => {
      const ids = new Map(files.map(file => [file.path, file.id]))
      return { ids, tracked: [...ids.keys()], links: new Map(links.map(link => [link.path, link.id])) }
    }))
  let searcher: RevisionSearch | undefined
  const readText = async (id: string | undefined): Promise<string | undefined> =>
    id === undefined ? undefined : textOf(await readBlob(id))
  return {
    paths: async () => (await list()).tracked,
    async read(file) {
      const id = (await list()).ids.get(file)
      // The word index makes this process large, and so starting git slow. Use the index's copy if there is one.
      const bytes = searcher?.cachedBytes(file)
      return bytes ? textOf(classify(bytes)) : readText(id)
    },
    async search(query) {
      const { tracked } = await list()
      return (searcher ??= createRevisionSearch(git, revision, tracked)).search(query)
    },
    links: {
      paths: async () => [...(await list()).links.keys()],
      target: async link => readText((await list()).links.get(link)),
    },
  }
}

async function readAttributes(
  checkout: Checkout,
  revision: string,
  paths: string[],
): Promise<Map<string, PathAttributes>> {
  // Git before 2.40 reads attributes only from an index or a working tree.
  const git = checkout.objects.with({ GIT_INDEX_FILE: path.join(checkout.scratch, randomUUID()) })
  await git
    .configured([
      ['core.splitIndex', 'false'],
      ['index.sparse', 'false'],
    ])
    .text(['read-tree', revision])
  const input = paths.map(file => `${file}\0`).join('')
  const fields = await git.fields(['check-attr', '--cached', '-z', '--stdin', ...Object.keys(ATTRIBUTES)], { input })
  const found = new Map<string, PathAttributes>()
  for (let index = 0; index < fields.length; index += 3) {
    const [file = '', name, value] = fields.slice(index, index + 3)
    if (value === 'unspecified') continue
    const key = ATTRIBUTES[name as keyof typeof ATTRIBUTES]
    found.set(file, { ...found.get(file), [key]: value !== 'unset' && value !== 'false' })
  }
  return found
}

export type GitRepository = Repository & Checkout

export async function openRepository(
  folder: string,
  env: NodeJS.ProcessEnv,
  options?: CheckoutOptions,
): Promise<GitRepository> {
  const checkout = await openCheckout(folder, env, options)
  const readBlob = createBlobReader(checkout.objects)
  const snapshots = new Map<string, Snapshot>()
  return {
    ...checkout,
    snapshot: revision => getOrCreate(snapshots, revision, () => createSnapshot(checkout.objects, revision, readBlob)),
    changedFiles: (base, head) => changedFiles(checkout.objects, base, head),
    withHunks: (base, head, files) => withHunks(checkout.objects, readBlob, base, head, files),
    attributes: (revision, paths) => readAttributes(checkout, revision, paths),
    lineHistory: createLineHistory(checkout.objects),
  }
}
