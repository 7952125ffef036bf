import { posix } from 'node:path'
import { unescape } from 'node:querystring'
import type { Confidence, Secret } from '../../domain/secrets.ts'
import { type PossibleSecret, delimitedValues, stringAround, tokens } from './candidates.ts'
import { concernsCredentials, isCredential, meaningOf } from './names.ts'
import { placedValues } from './password-places.ts'
import { isMadeUpPassword, isWorthMasking, MIXED } from './passwords.ts'
import { isKeyLike, isPlaceholder, isRandom, isWords } from './randomness.ts'
import { isInAddress, type ValueContext, contextOf } from './value-context.ts'

const SOURCE_FILE =
  /\.([cm]?[jt]sx?|vue|svelte|css|py|ipynb|rb|php|go|rs|java|kts?|scala|cs|swift|dart|c|cc|cpp|h|hpp|exs?|lua)$/i
const TABLE_FILE = /\.[ct]sv$/i
const SETTINGS_FILE = /(\.(ya?ml|properties|ini|conf|cfg|cnf|sh|bash|bat|service)|Dockerfile|Makefile|rc)$/i
const CHECKSUM_FILE = /(\block(file|\.\w+)?|sums?(\.txt)?|\.resolved)$/i
const ENVIRONMENT_FILE = /(^|[/._-])env(rc)?([._-][^/]*)?$/i

/** A reference to a value that is stored elsewhere, such as `${TOKEN}`. */
const REFERENCE = /\$[{(]|\{\{|#\{|<%|^[$%@:]\w+%?$|^\$\w+[/.:-]|^\{.*\}$|^<.*>$|(^|:)\/\//
/** An expression, a pattern, or a name together with its value. */
const CODE = /\(\?|\[\w-\w|&&|\|\||==.|=>|\)[,;.{}]|\.\w+\(|\w=[\w+/-]{12}/
/** A package with its version, or an email address. */
const NAME_WITH_AT = /@(npm:)?[\^~]?\d+\.[\dx]|@[\w.-]+\.[a-z]{2,}$/
const SYMBOL = /[!@#$%^&*?|]/
/** Words, digits and the symbols that people put in passwords. */
const HUMAN_PASSWORD = /^(?=.*[A-Za-z])(?=.*\d)[\w!@#$%^&*+?.-]+$/
const PASSWORD_FLAG = /\s-p ?["']?$/
/** A string with several parts: a URL, a path, a list, a template or a setting with its name. */
const COMPOSITE = /[/;,<>{}\\]|^[\w.?&-]*[A-Za-z][=:]/
/** A key with a descriptive prefix, as in `key-…`. */
const OWN_LABEL = /^([A-Za-z_-]+)[-_][A-Za-z\d]{24,}$/
const WEAK_EXAMPLE = /passw|:pass|secret|test|12345|abc123/i
/** Ids are mostly shorter, or have dashes. */
const SERVICE_KEY = /^\w{24,100}$/
const DIGEST = /^([\da-f]{40}|[\da-f]{64})$/
/** Shorter random values count only if they are assigned to a credential. */
const MIN_LENGTH = 16
const MIN_LONG_KEY = 32
/** These two patterns are matched against the start of a value together with the text before it. */
const LABELLED_PUBLIC = /\b(sha|md)\d+-\S*$|;base64,\S*$/i
const PASSWORD_HASH = /\$(\d[a-z]?|argon2\w*|pbkdf2[\w-]*|scrypt|apr1)\$\S*$/

/** Without a confidence, the value is masked and not reported. */
type Verdict = { confidence?: Confidence; kind?: string } | undefined
const MASK_ONLY: Verdict = {}
const POSSIBLE: Verdict = { confidence: 'possible' }
const HUMAN: Verdict = { confidence: 'weak', kind: 'password' }
const LIKELY: Verdict = { confidence: 'likely' }

/** Judges a random value by the names that it appears under. */
function classifyByName(
  value: string,
  { name, isAssigned, enclosingNames }: ValueContext,
  inCredentialsFile: boolean,
): Verdict {
  if (name === 'placeholder') return MASK_ONLY
  if (isCredential(name) && isAssigned) return LIKELY
  if (name === 'public' && isAssigned) return inCredentialsFile && isKeyLike(value) ? POSSIBLE : undefined
  if (value.length < MIN_LENGTH) return isCredential(name) && /\d/.test(value) ? POSSIBLE : undefined
  if (enclosingNames.some(isCredential)) return LIKELY
  const label = meaningOf(OWN_LABEL.exec(value)?.[1] ?? '')
  return inCredentialsFile || [name, label, ...enclosingNames].some(concernsCredentials) ? POSSIBLE : undefined
}

/** Whether a human-made value is used as a password. The more it looks like one, the less its name has to say so. */
function isPasswordAt(value: string, { name, enclosingNames, isAssigned, isArgument, isNear }: ValueContext): boolean {
  if (!SYMBOL.test(value)) return name === 'password' && (isAssigned || isArgument)
  if (isCredential(name)) return true
  return MIXED.test(value) && ([name, ...enclosingNames].some(concernsCredentials) || (isArgument && isNear()))
}

/** Base64 makes `user:password` look random. */
function encodesExample(value: string): boolean {
  const decoded = Buffer.from(value.slice(0, 200), 'base64').toString('latin1')
  return /^[\s -~]+$/.test(decoded) && isWords(decoded) && (WEAK_EXAMPLE.test(decoded) || isPlaceholder(decoded))
}

/** Percent signs make an address or a path in a parameter look random. */
function isEscapedText(value: string): boolean {
  const decoded = unescape(value)
  return decoded !== value && decoded.includes('/') && isWords(decoded)
}

/**
 * Whether the file's name suggests credentials, as `.env.local` does. Code and prose with such a name only discuss
 * them.
 */
const isCredentialsFile = (path: string): boolean =>
  !SOURCE_FILE.test(path) &&
  !/\.(mdx?|rst|html?|svg)$/i.test(path) &&
  (ENVIRONMENT_FILE.test(path) || posix.basename(path).split('.').map(meaningOf).some(concernsCredentials))

interface FileText {
  path: string
  text: string
  isTable: boolean
  inCredentialsFile: boolean
}

function classifyToken({ path, text, isTable, inCredentialsFile }: FileText, token: PossibleSecret): Verdict {
  const { value, start, end } = token
  if (LABELLED_PUBLIC.test(headOf(text, token, 10)) || !isRandom(value)) return undefined
  // An identifier in code can look random, as `TMapKey` does.
  if (/^\D{0,19}$/.test(value) && SOURCE_FILE.test(path) && !/["'`]/.test(text.charAt(end))) return undefined
  const isRevision = text.charAt(start - 1) === '@'
  if (DIGEST.test(value) && (isRevision || (CHECKSUM_FILE.test(path) && !isInAddress(text, start)))) return undefined
  const context = contextOf(text, token, isTable)
  const named: Verdict =
    classifyByName(value, context, inCredentialsFile) ??
    (context.suggestsKey && SERVICE_KEY.test(value) ? { confidence: 'weak' } : undefined)
  // A key without a credential's name is masked too, unless its name says that it is public.
  const isUnnamedKey = isKeyLike(value) && !(context.name === 'public' && context.isAssigned)
  if (!named && !isUnnamedKey) return undefined
  const isHarmless =
    text.startsWith('...', end) || encodesExample(value) || PASSWORD_HASH.test(headOf(text, token, 120))
  if (isHarmless) return MASK_ONLY
  if (named || isInBlock(text, token)) return named ?? MASK_ONLY
  if (context.isNear()) return POSSIBLE
  return context.isArgument ? { confidence: 'weak' } : MASK_ONLY
}

function classifyDelimited(file: FileText, candidate: PossibleSecret): Verdict {
  const { value } = candidate
  const [hasSymbol, isHuman] = [SYMBOL.test(value), HUMAN_PASSWORD.test(value)]
  if (!(hasSymbol || isHuman) || isPlaceholder(value)) return undefined
  if ([REFERENCE, CODE, NAME_WITH_AT].some(pattern => pattern.test(value)))
    return isLongKey(file, candidate) ? LIKELY : undefined
  if (isEscapedText(value)) return undefined
  const isGenerated = hasSymbol && isRandom(value)
  if (!isGenerated && !isHuman) return undefined
  const context = contextOf(file.text, candidate, file.isTable)
  const followsFlag = PASSWORD_FLAG.test(file.text.slice(Math.max(0, candidate.start - 5), candidate.start))
  const isPassword = isHuman && (isPasswordAt(value, context) || (followsFlag && MIXED.test(value)))
  const human: Verdict = WEAK_EXAMPLE.test(value) ? MASK_ONLY : HUMAN
  const verdict =
    (isGenerated ? classifyByName(value, context, file.inCredentialsFile) : undefined) ??
    (isPassword ? human : undefined)
  if (!verdict) return undefined
  return encodesExample(value) || PASSWORD_HASH.test(headOf(file.text, candidate, 120)) ? MASK_ONLY : verdict
}

/** Catches a long random key that was taken for code because its symbols happen to look like an expression. */
function isLongKey(file: FileText, candidate: PossibleSecret): boolean {
  const { value } = candidate
  if (value.length < MIN_LONG_KEY || /[/;,<>{}\\.]/.test(value) || !isRandom(value)) return false
  const { name, isAssigned } = contextOf(file.text, candidate, file.isTable)
  return isAssigned && isCredential(name) && stringAround(file.text, candidate)?.value === value
}

/** The start of a value, with up to `reach` characters before it. */
const headOf = (text: string, { start }: PossibleSecret, reach: number): string =>
  text.slice(Math.max(0, start - reach), start + 10)

/** Whether the value is one of several lines of base64, as in a certificate. Nearby names do not describe such a line. */
function isInBlock(text: string, { start, end }: PossibleSecret): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 100), start), text.slice(end, end + 100)]
  return /^\n\s*[\w+/]{60}/.test(after) || /[\w+/]{60}\n\s*$/.test(before)
}

/** Finds secrets by how they look and by the text around them, in any language. */
export function secretsByContext(path: string, original: string): Secret[] {
  // Blank out escapes, so that code inside a JSON string reads like other code. The offsets do not change.
  const text = original.replace(/\\[nrt"]/g, escape => (escape === '\\"' ? '""' : '  '))
  const syntax = SOURCE_FILE.test(path) ? 'source' : TABLE_FILE.test(path) ? 'table' : 'other'
  const file = { path, text, isTable: TABLE_FILE.test(path), inCredentialsFile: isCredentialsFile(path) }
  const secrets: Secret[] = []
  const reported = new Set<string>()
  const add = ({ start, end, value }: PossibleSecret, verdict: Verdict): void => {
    if (verdict) secrets.push({ start, end, kind: 'password or token', ...verdict })
    if (verdict?.confidence) reported.add(value)
  }
  for (const token of tokens(text)) {
    const verdict = classifyToken(file, token)
    add(token, verdict)
    // Mask the whole string, since parts of a key can be too short or too plain to be found alone.
    const whole = verdict?.confidence && stringAround(text, token)
    if (whole && whole.value !== token.value && !COMPOSITE.test(whole.value)) add(whole, MASK_ONLY)
  }
  for (const value of delimitedValues(text, syntax)) add(value, classifyDelimited(file, value))
  for (const placed of placedValues(
    text,
    SETTINGS_FILE.test(path) || (ENVIRONMENT_FILE.test(path) && syntax !== 'source'),
  ))
    if (isMadeUpPassword(path, text, placed) && !encodesExample(placed.value)) add(placed, HUMAN)
    else if (isWorthMasking(path, text, placed)) add(placed, MASK_ONLY)
  if (reported.size === 0) return secrets
  // Also mask a reported secret wherever the file repeats it under another name.
  for (const all of [tokens(text), delimitedValues(text, syntax)])
    for (const candidate of all) if (reported.has(candidate.value)) add(candidate, MASK_ONLY)
  return secrets
}
