import type { Secret, SecretScanner } from '../../domain/secrets.ts'
import { secretsByContext } from './classifier.ts'
import { secretsByFormat } from './formats.ts'

/** A shorter value is a placeholder for a server that needs no key. Masking it would hide ordinary words. */
const MIN_KNOWN_LENGTH = 8

function occurrences(text: string, value: string): Secret[] {
  const found: Secret[] = []
  for (let start = text.indexOf(value); start !== -1; start = text.indexOf(value, start + value.length)) {
    found.push({ start, end: start + value.length, kind: "value of this run's own secrets", confidence: 'possible' })
  }
  return found
}

/** `known` holds this run's own API key and token, which are masked whatever they look like. */
export function secretScanner(known: (string | undefined)[]): SecretScanner {
  const values = known.filter((value): value is string => (value?.length ?? 0) >= MIN_KNOWN_LENGTH)
  return async (path, text) => [
    ...(await secretsByFormat(path, text)),
    ...secretsByContext(path, text),
    ...values.flatMap(value => occurrences(text, value)),
  ]
}
