// Reads safetensors files: https://github.com/huggingface/safetensors#format
import { open } from 'node:fs/promises'
import { z } from 'zod'
import { fromHalf } from './quantise.ts'

const MAX_HEADER_BYTES = 100_000_000

const entry = z.object({
  dtype: z.enum(['BF16', 'F16', 'F32']),
  shape: z.array(z.int().positive()).min(1).max(2),
  data_offsets: z.tuple([z.int(), z.int()]),
})

export interface StoredTensor {
  name: string
  shape: number[]
  dtype: z.infer<typeof entry>['dtype']
  file: string
  start: number
  bytes: number
}

async function readAt(file: string, position: number, length: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(length)
  const handle = await open(file)
  const { bytesRead } = await handle.read(bytes, 0, length, position).finally(() => handle.close())
  if (bytesRead < length) throw new Error('a safetensors file ends too soon')
  return bytes.buffer
}

export async function listTensors(file: string): Promise<StoredTensor[]> {
  const length = Number(new DataView(await readAt(file, 0, 8)).getBigUint64(0, true))
  if (length > MAX_HEADER_BYTES) throw new Error('its weights are not in safetensors form')
  const header = JSON.parse(new TextDecoder().decode(await readAt(file, 8, length))) as Record<string, unknown>
  return Object.entries(header).flatMap(([name, given]) => {
    if (name === '__metadata__') return []
    const { data } = entry.safeParse(given)
    if (!data) throw new Error(`${name} is not a vector or matrix of 16- or 32-bit floats`)
    const [from, to] = data.data_offsets
    return [{ name, shape: data.shape, dtype: data.dtype, file, start: 8 + length + from, bytes: to - from }]
  })
}

let halves: Float32Array | undefined

/** Reads `count` values of a tensor, starting at index `first`. */
export async function readValues(tensor: StoredTensor, first: number, count: number): Promise<Float32Array> {
  const width = tensor.dtype === 'F32' ? 4 : 2
  const bytes = await readAt(tensor.file, tensor.start + first * width, count * width)
  if (tensor.dtype === 'F32') return new Float32Array(bytes)
  const [stored, values] = [new Uint16Array(bytes), new Float32Array(count)]
  if (tensor.dtype === 'BF16') {
    const bits = new Uint32Array(values.buffer)
    for (let index = 0; index < count; index++) bits[index] = stored[index]! << 16
  } else {
    halves ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => fromHalf(bits))
    for (let index = 0; index < count; index++) values[index] = halves[stored[index]!]!
  }
  return values
}
