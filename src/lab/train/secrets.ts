import type { SecretScanner } from '../../domain/secrets.ts'
import { maskAll } from '../../memory/excerpt.ts'
import type { Sample } from './split.ts'

const ROWS_PER_SCAN = 500

/** A review never shows the model a secret, and an adapter could repeat one that it had learnt. */
export async function withoutSecrets(rows: Sample[], scan: SecretScanner): Promise<Sample[]> {
  const masked: Sample[] = []
  for (let start = 0; start < rows.length; start += ROWS_PER_SCAN) {
    const some = rows.slice(start, start + ROWS_PER_SCAN)
    const texts = await maskAll(
      some.flatMap(({ code, comment }) => [code, comment]),
      scan,
    )
    masked.push(
      ...some.map((row, index) => ({ ...row, code: texts[2 * index] ?? '', comment: texts[2 * index + 1] ?? '' })),
    )
  }
  return masked
}
