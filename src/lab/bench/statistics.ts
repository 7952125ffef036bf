const RESAMPLES = 2000
const TAIL = 0.025
/** Park and Miller's generator, whose products stay exact in a double. */
const [MULTIPLIER, MODULUS, SEED] = [48_271, 2 ** 31 - 1, 1_234_567]

const ascending = (values: number[]): number[] => values.toSorted((a, b) => Number(a > b) - Number(a < b))

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

export function median(values: number[]): number {
  if (values.some(Number.isNaN)) return NaN
  const [sorted, middle] = [ascending(values), (values.length - 1) / 2]
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2
}

/** The percentile bootstrap's 95% interval. The same number of rows is always drawn in the same way. */
export function interval<Row>(rows: Row[], statistic: (sample: Row[]) => number): [low: number, high: number] {
  let state = SEED
  const draw = (): Row => {
    state = (state * MULTIPLIER) % MODULUS
    return rows[Math.floor((state / MODULUS) * rows.length)] as Row
  }
  const drawn = Array.from({ length: RESAMPLES }, () => statistic(rows.map(draw)))
  const values = ascending(drawn.filter(value => !Number.isNaN(value)))
  const cut = Math.floor(values.length * TAIL)
  return [values[cut] ?? NaN, values[values.length - 1 - cut] ?? NaN]
}
