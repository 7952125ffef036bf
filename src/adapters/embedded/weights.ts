import { existsSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import path from 'node:path'
import { UsageError } from '../../domain/errors.ts'
import { ensureCached } from './cache.ts'
import { convert, describeModel, DESCRIPTION_FILES } from './convert.ts'
import { formatBytes } from './display.ts'
import type { Host } from './host.ts'
import { type HubFile, RepositoryUnavailable, hubRepository, totalSize } from './hub.ts'
import type { ModelSource, HubModel } from './model-source.ts'

const USUAL_QUANTS = ['Q4_K_M', 'Q8_0']
const CONVERTED_QUANT = 'Q8_0'
const PART = /-\d{5}-of-\d{5}(?=\.gguf$)/i

const folderOf = ({ repository, quant }: HubModel, host: Host): string =>
  path.join(host.cache, 'models', repository.toLowerCase(), quant ?? 'default')

const quantOf = (file: HubFile): string =>
  /([^-./]+)\.gguf$/i.exec(file.path.replace(PART, ''))?.[1]?.toUpperCase() ?? ''

/** Picks the GGUF file with the wanted quantisation, or all its parts if it is split. */
function ggufFiles(all: HubFile[], { repository, quant }: HubModel): HubFile[] {
  const offered = [...new Set(all.map(quantOf))]
  const wanted = quant ?? USUAL_QUANTS.find(usual => offered.includes(usual)) ?? (offered.length === 1 && offered[0])
  const matching = all.filter(file => quantOf(file) === wanted)
  const first = matching.find(file => !PART.test(file.path)) ?? matching[0]
  if (!first) {
    const lacking = quant ?? USUAL_QUANTS.join(' or ')
    throw new UsageError(`${repository} has no ${lacking} file. Add \`:QUANT\` with one of ${offered.join(', ')}.`)
  }
  const stem = (file: HubFile): string => file.path.replace(PART, '-part')
  return matching.filter(file => stem(file) === stem(first))
}

async function downloadInto(staging: string, source: HubModel, host: Host, signal?: AbortSignal): Promise<void> {
  const { repository, quant = CONVERTED_QUANT } = source
  const hub = hubRepository(repository, host, signal)
  const files = await hub.listFiles()
  const announce = (wanted: HubFile[]): void =>
    host.print(`Downloading ${repository} (${formatBytes(totalSize(wanted))}) into ${host.cache}. This happens once.`)

  // An `mmproj` file is a vision model's image projector, and cannot run by itself.
  const ggufs = files.filter(file => /\.gguf$/i.test(file.path) && !/mmproj/i.test(file.path))
  if (ggufs.length > 0) {
    const wanted = ggufFiles(ggufs, source)
    announce(wanted)
    return hub.download(wanted, staging)
  }

  const tensors = files.filter(file => /^model[\w-]*\.safetensors$/.test(file.path))
  if (tensors.length === 0) throw new UsageError(`${repository} has no GGUF or safetensors model. Name another.`)
  if (quant !== CONVERTED_QUANT)
    throw new UsageError(`${repository} has no GGUF file, and is only converted to Q8_0. Leave out \`:${quant}\`.`)
  const small = files.filter(file => DESCRIPTION_FILES.includes(file.path))
  await hub.download(small, staging, { quiet: true })
  // This check comes first, so that no weights are downloaded for a model that cannot be converted.
  const description = await describeModel(staging, repository)
  announce(tensors)
  await hub.download(tensors, staging)
  const inStaging = (file: HubFile): string => path.join(staging, file.path)
  await convert(description, tensors.map(inStaging), path.join(staging, 'model.gguf'), host, signal)
  for (const file of [...small, ...tensors]) await rm(inStaging(file))
}

async function fromHub(source: HubModel, host: Host, signal?: AbortSignal): Promise<Weights> {
  const folder = folderOf(source, host)
  await ensureCached(folder, staging => downloadInto(staging, source, host, signal))
  const [first] = (await readdir(folder)).filter(name => /\.gguf$/i.test(name)).sort()
  if (!first) throw new UsageError(`${folder} has lost its model. Delete that folder and run again.`)
  return { name: source.repository, file: path.join(folder, first) }
}

async function firstAvailable(sources: HubModel[], host: Host, signal?: AbortSignal): Promise<Weights> {
  const [source, next] = sources as [HubModel, HubModel?]
  return fromHub(source, host, signal).catch((error: unknown) => {
    if (!(error instanceof RepositoryUnavailable) || !next) throw error
    host.print(`The model hub refused ${source.repository}, so the second choice is used: ${next.repository}.`)
    return firstAvailable(sources.slice(1), host, signal)
  })
}

export interface Weights {
  name: string
  /** A GGUF file, or its first part. */
  file: string
}

/** A model that is in the cache is used without asking the hub. */
export async function resolveWeights(source: ModelSource, host: Host, signal?: AbortSignal): Promise<Weights> {
  if ('file' in source) return { name: path.basename(source.file), file: source.file }
  const inCache = source.hub.find(one => existsSync(folderOf(one, host)))
  return firstAvailable(inCache ? [inCache] : source.hub, host, signal)
}
