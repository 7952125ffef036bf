import { existsSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import path from 'node:path'
import { UsageError } from '../../domain/errors.ts'
import { cached } from './cache.ts'
import type { Choice, HubChoice } from './choice.ts'
import { convert, describeModel, DESCRIPTION_FILES } from './convert.ts'
import { inUnits } from './display.ts'
import type { Host } from './host.ts'
import { type HubFile, HubRefusal, HubRepository, totalSize } from './hub.ts'

const USUAL_QUANTS = ['Q4_K_M', 'Q8_0']
const CONVERTED_QUANT = 'Q8_0'
const PART = /-\d{5}-of-\d{5}(?=\.gguf$)/i

const folderOf = ({ repository, quant }: HubChoice, host: Host): string =>
  path.join(host.cache, 'models', repository.toLowerCase(), quant ?? 'default')

const quantOf = (file: HubFile): string =>
  /([^-./]+)\.gguf$/i.exec(file.path.replace(PART, ''))?.[1]?.toUpperCase() ?? ''

/** One file, or all the parts of one. */
function ggufFiles(all: HubFile[], { repository, quant }: HubChoice): HubFile[] {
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

async function fetchInto(staging: string, choice: HubChoice, host: Host, signal?: AbortSignal): Promise<void> {
  const { repository, quant = CONVERTED_QUANT } = choice
  const hub = new HubRepository(repository, host, signal)
  const files = await hub.files()
  const announce = (wanted: HubFile[]): void =>
    host.say(`Downloading ${repository} (${inUnits(totalSize(wanted))}) into ${host.cache}. This happens once.`)

  // A projector is a vision model's second file, and no model by itself.
  const ggufs = files.filter(file => /\.gguf$/i.test(file.path) && !/mmproj/i.test(file.path))
  if (ggufs.length > 0) {
    const wanted = ggufFiles(ggufs, choice)
    announce(wanted)
    return hub.download(wanted, staging)
  }

  const tensors = files.filter(file => /^model[\w-]*\.safetensors$/.test(file.path))
  if (tensors.length === 0) throw new UsageError(`${repository} has no GGUF or safetensors model. Name another.`)
  if (quant !== CONVERTED_QUANT)
    throw new UsageError(`${repository} has no GGUF file, and is only converted to Q8_0. Leave out \`:${quant}\`.`)
  const small = files.filter(file => DESCRIPTION_FILES.includes(file.path))
  await hub.download(small, staging, 'quietly')
  // Before the large files, so that a model that cannot be converted costs no download.
  const description = await describeModel(staging, repository)
  announce(tensors)
  await hub.download(tensors, staging)
  const inStaging = (file: HubFile): string => path.join(staging, file.path)
  await convert(description, tensors.map(inStaging), path.join(staging, 'model.gguf'), host, signal)
  for (const file of [...small, ...tensors]) await rm(inStaging(file))
}

async function fromHub(choice: HubChoice, host: Host, signal?: AbortSignal): Promise<Weights> {
  const folder = folderOf(choice, host)
  await cached(folder, staging => fetchInto(staging, choice, host, signal))
  const [first] = (await readdir(folder)).filter(name => /\.gguf$/i.test(name)).sort()
  if (!first) throw new UsageError(`${folder} has lost its model. Delete that folder and run again.`)
  return { name: choice.repository, file: path.join(folder, first) }
}

async function firstServed(choices: HubChoice[], host: Host, signal?: AbortSignal): Promise<Weights> {
  const [choice, next] = choices as [HubChoice, HubChoice?]
  return fromHub(choice, host, signal).catch((error: unknown) => {
    if (!(error instanceof HubRefusal) || !next) throw error
    host.say(`The model hub refused ${choice.repository}, so the second choice is used: ${next.repository}.`)
    return firstServed(choices.slice(1), host, signal)
  })
}

export interface Weights {
  name: string
  /** A GGUF file, or its first part. */
  file: string
}

/** A model that is in the cache is used without asking the hub. */
export async function weightsFor(choice: Choice, host: Host, signal?: AbortSignal): Promise<Weights> {
  if ('file' in choice) return { name: path.basename(choice.file), file: choice.file }
  const held = choice.hub.find(one => existsSync(folderOf(one, host)))
  return firstServed(held ? [held] : choice.hub, host, signal)
}
