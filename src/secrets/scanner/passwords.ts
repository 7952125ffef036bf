import { isProsePath } from '../../domain/paths.ts'
import { meaningOf, wordsOf } from './names.ts'
import type { PlacedValue } from './password-places.ts'
import { isPlaceholder, isPredictable, isRandom } from './randomness.ts'

/** Text that refers to a value, computes one or describes one. */
const NOT_A_VALUE = [
  /[^ -~]|[<>{}\\]|^[-.~:&*?+%$^/([\s]|[\s:]$|:\/\/|\w\(.*\)/,
  // A variable or a format.
  /\$[A-Z_]{3}|%[sdvq]\b|^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/,
  // A property, a file, a host, an email address or a version.
  /^[\w-]+(\.[A-Za-z_][\w-]*)+$|@[\w.-]+\.[a-z]{2,}$|(^v?|@)\d+\.\d+\./,
  /^(sha|md|hs|rs|es|aes|utf|base|argon|pbkdf)-?\d/i,
]
/** These symbols belong to a path, a list or an expression, unless the value is plainly a password. */
const PUNCTUATION = /[()[\]|/,;=]|^[@#!]/
const DIGIT_AND_SYMBOL = /^(?=.*\d)(?=.*[A-Za-z]).*[!@#$%^&*]/
/** Password policies demand both letter cases and a digit, which names seldom have. */
export const MIXED = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)/
const TRANSLATIONS = /(^|[/._-])(locales?|i18n|l10n|lang|translations?|messages|strings)[/._-]/i
/** Mail providers show an app password as four groups of four letters. */
const APP_PASSWORD = /^[a-z]{4}([ -][a-z]{4}){3}$/
const EXAMPLE_PART = /passw(or)?d?|:pass|secret|test|12345|abc123/gi
/** Words of examples, default accounts, messages and schemas. */
const STOCK_WORDS = new Set(
  (
    'a an the is are be was not no must should can cannot of to in for or and with at this that it you your my our some any here ' +
    'very super top new old long short strong weak secure insecure unsafe random change me default local dev development prod production ' +
    'demo mock foo bar baz admin root guest user pass key app api jwt db database postgres mysql redis mongo rabbitmq minioadmin ' +
    'required optional missing invalid valid wrong incorrect correct empty none null undefined unknown disabled enabled hidden masked ' +
    'string boolean false true value include omit same always never generated encrypted plaintext sensitive'
  ).split(' '),
)
const MIN_OWN_LETTERS = 5
const MIN_PLAIN_LENGTH = 10

const isStock = (word: string): boolean => STOCK_WORDS.has(word) || meaningOf(word) !== 'other'

/** Whether a value has little in it but the words that examples are made of, as `MySecret123` does. */
function isExample(value: string): boolean {
  if (value.includes('1234567')) return true
  const spelled = value.replace(/(?<=[a-z])[03](?=[a-z])/gi, digit => (digit === '0' ? 'o' : 'e'))
  const rest = spelled.replace(EXAMPLE_PART, ' ')
  if (rest === spelled) return false
  const own = wordsOf(rest).filter(word => !isStock(word))
  return own.join('').length < MIN_OWN_LETTERS
}

/** Words with no digit or symbol are also how labels, messages and field names are written. */
function isPassphrase({ value, placedBy }: PlacedValue): boolean {
  const words = wordsOf(value)
  const own = words.filter(word => !isStock(word))
  if (own.join('').length < MIN_OWN_LETTERS || /pass(word)?$/i.test(value)) return false
  if (placedBy === 'position') return !value.includes(' ') || own.length > words.length / 2
  if (value.length < MIN_PLAIN_LENGTH || words.some(word => meaningOf(word) !== 'other') || /passw|secret/i.test(value))
    return false
  if (value.includes(' ')) return /^[a-z][a-z\d ]+$/.test(value) && own.length >= 3 && own.length > words.length * 0.7
  return own.length === words.length && !/^[A-Z][a-z]+$/.test(value)
}

/** A default account has its own name as its password. */
function repeatsUser(text: string, { start, value }: PlacedValue): boolean {
  const before = text.slice(Math.max(0, start - 100), start)
  return /^[a-z]+$/.test(value) && before.split(/[^\w-]+/).includes(value)
}

/** Whether a value that is too plain to report may still be in use as a password, as `supersecret` often is. */
export function isWorthMasking(path: string, text: string, placed: PlacedValue): boolean {
  const { value, placedBy } = placed
  if (placedBy === 'neighbours' || !/^([a-z]+|(?=.*\d)[\w!@#-]+)$/.test(value)) return false
  if (STOCK_WORDS.has(value) || /^(password|passphrase|secret)s?$/.test(value) || isPlaceholder(value)) return false
  return !NOT_A_VALUE.some(pattern => pattern.test(value)) && !TRANSLATIONS.test(path) && !repeatsUser(text, placed)
}

/** Whether a value that stands where a password goes could be a real one. */
export function isMadeUpPassword(path: string, text: string, placed: PlacedValue): boolean {
  const { value } = placed
  if (isPlaceholder(value) || isExample(value) || NOT_A_VALUE.some(pattern => pattern.test(value))) return false
  if (PUNCTUATION.test(value) && !DIGIT_AND_SYMBOL.test(value)) return false
  if (TRANSLATIONS.test(path) || (isPredictable(value) && !APP_PASSWORD.test(value)) || repeatsUser(text, placed))
    return false
  // Manuals are full of simple passwords in these places.
  if (isProsePath(path) && !MIXED.test(value)) return false
  if (!value.includes(' ') && (/\d|[!@#$%^&*]/.test(value) || isRandom(value))) return true
  return placed.placedBy !== 'neighbours' && (APP_PASSWORD.test(value) || isPassphrase(placed))
}
