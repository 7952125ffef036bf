import { Q8_BLOCK } from './gguf.ts'

const HALF_MIN_NORMAL = 2 ** -14

/** A half-precision number's value. Node 20 has no Float16Array. */
export function fromHalf(bits: number): number {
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
