import { LRUCache } from 'lru-cache'
import { isWords } from './randomness.ts'

/** What a name in code or settings suggests about the value that follows it. */
export type Meaning =
  /** A credential that a person may have made up. */
  | 'password'
  | 'credential'
  /** A name that has to do with credentials, such as `login`, `key` or `tokenCache`. */
  | 'related'
  /** A name that appears near credentials as often as near ids, such as `user` or `client`. */
  | 'neighbour'
  /** A name for an example value. */
  | 'placeholder'
  /** A name for a value that is random but not secret, such as an id or a checksum. */
  | 'public'
  /** A name that suggests nothing, such as `value` or `string`. */
  | 'filler'
  | 'other'

const words = (list: string): RegExp => new RegExp(`^(?:${list.replaceAll(' ', '|')})s?$`)

/** The words after `.*` also match at the end of a longer word, as in `PGPASSWORD` and `authtoken`. */
const PASSWORD = words(
  '.*(?:passw(?:or)?d|passwort|passphrase|passcode|secret|pwd) (?:db|ssh|store|key|require|smtp|mail|root|admin|user)?pass pw psw pswd psk ' +
    'kennwort contrasena senha wachtwoord motdepasse mima',
)
const CREDENTIAL = words(
  '.*(?:token|credential) (?:api|app|access|secret|private|auth|account|licen[cs]e|master|signing|shared|preshared)key ' +
    'cred auth masterauth authorization authentication bearer basic pat jwt hmac pepper identified',
)
const RELATED = words(
  'key sig signature sign signing salt seed cookie sessionid login logon signin authenticate authorize oauth ' +
    'webhook hook dsn connect licen[cs]e encrypt decrypt cipher aes netrc pgpass htpasswd sas secure appid',
)
const NEIGHBOUR = words('client user username session connection account api bot')
const PUBLIC = words(
  'id uid uuid guid sid hash hashed sha md digest checksum integrity fingerprint thumbprint etag commit rev revision ' +
    'ref version nonce public pub publishable pubkey publickey publickeytoken certificate cert address image icon',
)
/** Keys of these kinds, such as a cache key, identify data and grant no access. */
const LOOKUP_KEY = words(
  'cache primary foreign partition sort row object idempotency translation storage site routing gpg',
)
const FILLER = words(
  'value val default string str text data const final static let var char byte new some return b r f u l by with is to env',
)

export const wordsOf = (name: string): string[] =>
  (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map(word => word.toLowerCase())

function meaningOfWord(word: string, previous: string | undefined): Meaning {
  if (PUBLIC.test(word)) return 'public'
  if (/^keys?$/.test(word) && previous)
    return PUBLIC.test(previous) || LOOKUP_KEY.test(previous) ? 'public' : 'credential'
  if (PASSWORD.test(word)) return 'password'
  if (CREDENTIAL.test(word)) return 'credential'
  if (RELATED.test(word)) return 'related'
  if (NEIGHBOUR.test(word)) return 'neighbour'
  return FILLER.test(word) ? 'filler' : 'other'
}

/** The last word of a name decides its meaning: `tokenId` is an id, and `idToken` is a token. */
function interpret(name: string): Meaning {
  if (name === 'h1') return 'public' // Go's name for a checksum.
  if (name === '-p' || name === '-P') return 'related' // The usual flag for a password.
  if (/placeholder/i.test(name)) return 'placeholder'
  if (!isWords(name)) return 'other'
  const meanings = wordsOf(name)
    .map((word, index, all) => meaningOfWord(word, all[index - 1]))
    .filter(meaning => meaning !== 'filler')
  const last = meanings.at(-1) ?? 'filler'
  if (last !== 'other' && last !== 'neighbour') return last
  if (meanings.some(concernsCredentials)) return 'related'
  return meanings.includes('neighbour') ? 'neighbour' : 'other'
}

// Cached, because values that are close together are checked against the same names.
const known = new LRUCache<string, Meaning>({ max: 2000, memoMethod: interpret })

export const meaningOf = (name: string): Meaning => known.memo(name)

export const isCredential = (meaning: Meaning | undefined): boolean =>
  meaning === 'password' || meaning === 'credential'

export const concernsCredentials = (meaning: Meaning | undefined): boolean =>
  isCredential(meaning) || meaning === 'related'
