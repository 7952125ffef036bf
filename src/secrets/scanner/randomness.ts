import { sumBy } from '../../domain/collections.ts'

/**
 * For each letter from a to z, the letters that often follow it. These 250 pairs make up 96% of the pairs in the words of
 * two large API declarations, and 37% of those in random letters. Words of another language only look more random.
 */
const FOLLOWERS = (
  'bcdgiklmnprstuvwy aeilorsu acehiklortuy adeilorsu abcdefgilmnpqrstuvwx aefiloruy aeghilnorsu aeiort ' +
  'abcdefglmnoprstvz e eis adeilostuy abeimopsu acdefgiklnostuv abcdfgiklmnoprstuvw aehiloprstu u ' +
  'acdegiklmnorstuvy acehiklopstuy acehilorstuy abcdegilmnprst aeio aehinor ept p e'
).split(' ')

/** Only this many characters of a value are examined, which bounds the cost. */
const SAMPLE_LENGTH = 128
const MIN_UNUSUAL_PAIRS = 5
/** The share of unusual pairs is about 0.15 in names and paths, and about 0.75 in random letters and digits. */
const MIN_UNUSUAL_SHARE = 0.42
/** The share of predictable characters is about 0.25 in random hexadecimal digits. */
const MAX_PREDICTABLE_SHARE = 0.6
const HEXADECIMAL = /^(?=.*\d)(?=.*[a-f])([\da-f]{16,}|[\da-f]{8}(-[\da-f]{4}){4}[\da-f]{8})$/i
/** A name with numbers and initials in it is still a name if this much of it is plain words. */
const MIN_WORD_SHARE = 0.4
const PLACEHOLDER =
  /example|sample|placeholder|dummy|redacted|change[-_]?(me|this)|(?<![a-z])(your|fake)[-_]|x{6}|\*{4}|\.{3}/i

const isDigit = (character: string): boolean => character >= '0' && character <= '9'
const isLower = (character: string): boolean => character >= 'a' && character <= 'z'

/** Whether two adjacent characters would be unusual inside one word or one number. */
function isUnusualPair(first: string, second: string): boolean {
  if (isDigit(first) || isDigit(second)) return isDigit(first) !== isDigit(second)
  if (isLower(first) && !isLower(second)) return true
  return !FOLLOWERS[first.toLowerCase().charCodeAt(0) - 97]?.includes(second.toLowerCase())
}

function countUnusualPairs(run: string): number {
  let count = 0
  for (let index = 1; index < run.length; index++) if (isUnusualPair(run.charAt(index - 1), run.charAt(index))) count++
  return count
}

function isUnlikeWords(sample: string): boolean {
  if (HEXADECIMAL.test(sample)) return true
  // Letters in a single case are usually an abbreviation, unless there are many in a row.
  if (!/\d|[a-z][A-Z]|[A-Za-z]{16}/.test(sample)) return false
  const runs = sample.match(/[A-Za-z\d]+/g) ?? []
  const [unusual, length] = [sumBy(runs, countUnusualPairs), sumBy(runs, run => run.length)]
  if (unusual < MIN_UNUSUAL_PAIRS || unusual < (length - runs.length) * MIN_UNUSUAL_SHARE) return false
  const words = (sample.match(/[A-Z][a-z]{3,}|[a-z]{4,}|(?<![^_-])[A-Z]{4,}(?![^_-])/g) ?? []).filter(
    word => countUnusualPairs(word) <= word.length / 6,
  )
  return sumBy(words, word => word.length) < length * MIN_WORD_SHARE
}

/** Whether most characters follow from earlier ones, as in `abc123`, `a1b2c3` and `beefbeef`. */
export function isPredictable(sample: string): boolean {
  const small = sample.toLowerCase()
  let count = 0
  for (let index = 0; index < sample.length; index++) {
    const step = (text: string, back: number): number => text.charCodeAt(index) - text.charCodeAt(index - back)
    const isRepeat = index > 2 && sample.indexOf(sample.slice(index - 2, index + 1)) < index - 2
    if (Math.abs(step(small, 1)) <= 1 || step(sample, 2) === 1 || isRepeat) count++
  }
  return count >= sample.length * MAX_PREDICTABLE_SHARE
}

export const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value.slice(0, SAMPLE_LENGTH))

/** The parts of a value that do not read as words. Long runs are tested separately, since keys often have a prefix. */
function nonWordParts(value: string): string[] {
  const sample = value.slice(0, SAMPLE_LENGTH)
  const parts = [/[A-Za-z\d]{16,}/g, /[\da-f]{28,}/g].flatMap(run => sample.match(run) ?? [])
  return [sample, ...parts].filter(isUnlikeWords)
}

export const isWords = (value: string): boolean => nonWordParts(value).length === 0

/** Whether a program, rather than a person, seems to have made up the value. */
export const isRandom = (value: string): boolean =>
  !isPlaceholder(value) && nonWordParts(value).some(part => !isPredictable(part))

/**
 * Whether a random value looks like a key without any name. Ids and checksums are mostly hexadecimal, and blobs longer.
 */
export const isKeyLike = (value: string): boolean =>
  value.length >= 20 &&
  value.length <= 100 &&
  (value.match(/[A-Za-z\d]{12,}/g) ?? []).some(run => /[a-z]/.test(run) && /[A-Z]/.test(run) && isUnlikeWords(run))
