// Reads safetensors files: https://github.com/huggingface/safetensors#format
import { open } from 'node:fs/promises'
import { z } from 'zod'
import { Q8_BLOCK } from './gguf.ts'

const HALF_MIN_NORMAL = 2 ** -14

/** A half-precision number's value. Node 20 has no Float16Array. */
function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024]
  const size = exponent === 0 ? fraction * HALF_MIN_NORMAL : (1 + fraction) * 2 ** (exponent - 15)
  return bits & 0x8000 ? -size : size
}

const single = new Float32Array(1)
const singleBits = new Uint32Array(single.buffer)

/** The bits of the half-precision number nearest to `value`, which must not be negative. */
function toHalf(value: number): number {
  if (value < HALF_MIN_NORMAL) return Math.round(value * 2 ** 24)
  single[0] = value
  const bits = singleBits[0]! - ((127 - 15) << 23)
  return (bits + 0xfff + ((bits >> 13) & 1)) >> 13
}

/** Q8_0: each 32 values become a half-precision scale and 32 signed bytes. */
export function toQ8(values: Float32Array): Uint8Array {
  const { values: count, bytes: size } = Q8_BLOCK
  const blocks = new Uint8Array((values.length / count) * size)
  for (let from = 0, to = 0; from < values.length; from += count, to += size) {
    let largest = 0
    for (let index = 0; index < count; index++) {
      const magnitude = Math.abs(values[from + index]!)
      if (magnitude > largest) largest = magnitude
    }
    const scale = toHalf(largest / 127)
    blocks[to] = scale
    blocks[to + 1] = scale >> 8
    const factor = largest && 127 / largest
    // Adding 128.5 and truncating rounds the value several times faster than Math.round.
    for (let index = 0; index < count; index++)
      blocks[to + 2 + index] = ((values[from + index]! * factor + 128.5) | 0) - 128
  }
  return blocks
}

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
