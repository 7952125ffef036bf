import { createHash } from 'node:crypto'
import { createReadStream, createWriteStream, statSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { EnvHttpProxyAgent, fetch, type Response } from 'undici'
import { z } from 'zod'
import { messageOf, UsageError } from '../../domain/errors.ts'
import { proxyAgentOptions, proxyIn } from '../proxy.ts'
import type { ProgressBar } from './display.ts'
import type { Host } from './host.ts'

const listing = z.array(
  z.object({ type: z.string(), path: z.string(), size: z.number(), lfs: z.object({ oid: z.string() }).optional() }),
)

const NO_PROGRESS_BAR: ProgressBar = { advance: () => undefined, end: () => undefined }

export type HubFile = z.infer<typeof listing>[number]

interface HubRepository {
  listFiles: () => Promise<HubFile[]>
  download: (files: HubFile[], folder: string, options?: { quiet: boolean }) => Promise<void>
}

/** The hub was reached, but the repository is missing, gated or blocked. */
export class RepositoryUnavailable extends UsageError {}

export const totalSize = (files: HubFile[]): number => files.reduce((sum, file) => sum + file.size, 0)

const causeOf = (error: unknown): string => messageOf((error as Error).cause ?? error)

async function sha256Of(file: string): Promise<string> {
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 22 })) hash.update(chunk as Buffer)
  return hash.digest('hex')
}

/**
 * One model repository on Hugging Face, or on the mirror that HF_ENDPOINT names. `@huggingface/hub` is not used because
 * its downloads neither resume nor check the hash.
 */
export function hubRepository(name: string, host: Host, signal?: AbortSignal): HubRepository {
  const endpoint = (host.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '')
  const dispatcher = new EnvHttpProxyAgent(proxyAgentOptions(proxyIn(host.env)))

  async function listFiles(): Promise<HubFile[]> {
    const response = await get(`api/models/${name}/tree/main?recursive=true`)
    const files = listing.safeParse(await response.json().catch(() => undefined))
    if (files.success) return files.data.filter(file => file.type === 'file')
    throw new UsageError(`The model hub sent no list of files for ${name}. Check HF_ENDPOINT and any proxy.`)
  }

  /** Resumes partial downloads in the folder, and checks each large file against its published hash. */
  async function download(files: HubFile[], folder: string, { quiet = false } = {}): Promise<void> {
    const progressBar = quiet ? NO_PROGRESS_BAR : host.progressBar('Downloading', totalSize(files))
    try {
      for (const file of files) await save(file, path.join(folder, path.basename(file.path)), progressBar)
    } finally {
      progressBar.end()
    }
  }

  async function save(file: HubFile, target: string, progressBar: ProgressBar): Promise<void> {
    const sizeOnDisk = (): number => statSync(target, { throwIfNoEntry: false })?.size ?? 0
    if (sizeOnDisk() >= file.size) progressBar.advance(file.size)
    else await fetchFrom(sizeOnDisk(), file, target, progressBar)
    if (sizeOnDisk() === file.size && (!file.lfs || (await sha256Of(target)) === file.lfs.oid)) return
    await rm(target, { force: true })
    throw new UsageError(`${file.path} of ${name} arrived damaged, and was deleted. Run again.`)
  }

  async function fetchFrom(offset: number, file: HubFile, target: string, progressBar: ProgressBar): Promise<void> {
    const route = `${name}/resolve/main/${file.path.split('/').map(encodeURIComponent).join('/')}`
    const { status, body } = await get(route, offset > 0 ? { range: `bytes=${offset}-` } : {})
    if (status === 206) progressBar.advance(offset)
    async function* counted(): AsyncGenerator<Uint8Array> {
      try {
        for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
          progressBar.advance(chunk.length)
          yield chunk
        }
      } catch (error) {
        throw new UsageError(`The download of ${name} broke off (${causeOf(error)}). Run again: it goes on from there.`)
      }
    }
    await pipeline(counted, createWriteStream(target, { flags: status === 206 ? 'a' : 'w', highWaterMark: 2 ** 22 }))
  }

  async function get(route: string, headers: Record<string, string> = {}): Promise<Response> {
    const token = host.env.HF_TOKEN?.trim()
    if (token && /[^!-~]/.test(token))
      throw new UsageError('HF_TOKEN holds a character that no token has. Copy it again.')
    // fetch drops the token when a redirect leads to another host.
    const response = await fetch(`${endpoint}/${route}`, {
      headers: { ...headers, ...(token && { authorization: `Bearer ${token}` }) },
      dispatcher,
      signal,
    }).catch((error: unknown) => {
      throw new UsageError(
        `The model hub could not be reached (${causeOf(error)}). Check the network, or name a file with \`local:FILE\`.`,
      )
    })
    if (response.ok) return response
    await response.body?.cancel()
    const answered = `The model hub answered ${response.status} for ${name}.`
    if (![401, 403, 404, 451].includes(response.status)) throw new UsageError(`${answered} Try again later.`)
    throw new RepositoryUnavailable(`${answered} Check the name, and set HF_TOKEN if the model is gated or private.`)
  }

  return { listFiles, download }
}
