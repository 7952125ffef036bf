import { type PossibleSecret, matches } from './candidates.ts'
import { meaningOf, wordsOf } from './names.ts'

/** A value that stands where a password goes. */
export interface PlacedValue extends PossibleSecret {
  /**
   * A position leaves no doubt. A name can also introduce a label or a message, and the neighbours of a value only
   * suggest what it is.
   */
  placedBy: 'position' | 'name' | 'neighbours'
}

const pattern = (source: string, flags = ''): RegExp => new RegExp(source, `dgm${flags}`)
/** Each of these captures a value without its quotes. */
const STRING = String.raw`["'\x60]([^"'\x60\n]{6,100})["'\x60]`
const WORD = String.raw`["']?((?<=["'])[^"'\n]{6,100}(?=["'])|(?<!["'])[^\s"'\x60;]{6,100}(?![^\s"'\x60;]))`
/** The other arguments of a command, which may continue after a backslash. */
const ARGUMENTS = String.raw`\b(?:[^\n|;&]|\\\n){0,200}?\s`

/** The same flag means a port or a path to other commands. */
const PASSWORD_FLAGS: [command: string, flag: string][] = [
  [String.raw`mysql\w*|mariadb[\w-]*|7za?`, '-p'],
  [String.raw`mongo\w*|(?:docker|podman|registry|az|oc|cf) login|cqlsh`, '-p +'],
  [String.raw`sqlcmd|bcp|mosquitto_[ps]ub|zip|unzip|ipmitool`, '-P +'],
  ['openssl (?:enc|aes)', '-k +'],
  ['wget|Invoke-Sqlcmd', '--?[pP]assword +'],
  ['net use', String.raw`/user:\S+ +`],
  ['redis-cli', '-a +'],
  ['ldap(?:search|add|modify|delete|whoami)', '-w +'],
  ['rabbitmqctl', String.raw`(?:add_user|change_password) +\S+ +`],
  ['htpasswd', String.raw`-\w*b\w* +\S+ +\S+ +`],
  ['mysqladmin|nmcli', 'password +'],
]

const POSITIONS = [
  ...PASSWORD_FLAGS.map(([command, flag]) => pattern(String.raw`\b(?:${command})${ARGUMENTS}${flag}${WORD}`)),
  pattern(
    String.raw`(?:\bsshpass +-p *|\s-pass(?:in|out|word)? +pass:|\s-(?:storepass|keypass|pw|-requirepass) +)${WORD}`,
  ),
  pattern(String.raw`\s--(?:[a-z]+-)?pass(?:word|phrase)?(?:=| (?=["']))${WORD}`),
  // A user and a password in one argument.
  pattern(
    String.raw`\b(?:curl|wget|https?|lftp|smbclient|ab)${ARGUMENTS}(?:-[a-zA-Z]{0,4}[uU]|-[aA]|--(?:proxy-)?user|--auth)[ =]?["']?[\w.@\\$\{}-]{1,60}[:,%]${WORD}`,
  ),
  pattern(
    String.raw`(?:\b(?:sqlplus|expdp|impdp|rman)${ARGUMENTS}|_AUTH(?:=|: )["']?|\.connect\(["'](?=\S{1,100}@))\w+/([^\s"']{6,100}(?=@[a-z])|[^\s"']{6,100})`,
  ),
  pattern(String.raw`["'][\w.-]{1,60}:([^\s"']{6,100})@(?:tcp|unix)\(`),
  pattern(
    String.raw`(?:(?<!o)auth|userpwd|credentials?|creds|btoa|base64\w*|b64encode|Buffer\.from)["']?(?: ?[:=,] ?|\()b?["']?[\w.@-]{2,60}:([^\s"'\x60:]{6,100})(?=["']|$)`,
    'i',
  ),
  pattern(String.raw`\w://[\w.%+-]{0,60}:(?!\d+/)([^\s"'\x60/@]{1,50}/[^\s"'\x60@]{1,50}|[^\s"'\x60/]{6,100})@[\w$\{]`),
  // A password that is piped to a command.
  pattern(String.raw`\becho +(?:-n +)?["']?[\w.-]+:([^\s"']{6,100})["']? *\| *(?:sudo )?(?:chpasswd|base64)`),
  pattern(
    String.raw`\becho +(?:-n +)?${WORD}["']? *\|[^\n|]{0,100}(?:sudo -S|--password-stdin|passwd --stdin|\bkinit)`,
  ),
  pattern(
    String.raw`\b(?:identified (?:with \w+ )?by|(?:with|login|encrypted) password(?: ?=)?|SecureString(?: -String)?) +N?(?!\x60)${STRING}`,
    'i',
  ),
  pattern(String.raw`${STRING} *\| *ConvertTo-SecureString`),
  // A call without brackets, and a user and a password that are assigned together.
  pattern(String.raw`(?:\bJWT\.(?:en|de)code|\.basic_auth) [^,\n]{1,100}, ${STRING}`),
  pattern(String.raw`\w, \w*(?:password|passwd|pwd|pass) :?= \(?["'][^"'\n]{1,60}["'], ${STRING}`, 'i'),
  // A query, a form or a list of options.
  pattern(String.raw`[&?,](?:password|passwd|pwd|pass)=([^\s&,"'\x60]{6,100})(?=[\s&,"'\x60])`),
  // A connection string, a line of `.netrc` and a line of `.pgpass`.
  pattern(String.raw`(?:;|\b(?:user|dbname|host)=[\w.-]+ )(?:password|pwd)=([^\s;"'\x60]{6,100})(?=[\s;"'\x60])`, 'i'),
  pattern(String.raw`\bmachine +\S+\s+login +\S+\s+password +(\S{6,100})$`),
  pattern(String.raw`^[\w.*-]+:(?:\d{4,5}|\*):[\w*-]+:[a-z][\w-]*:(\S{6,100})$`),
]

/** For calls whose name ends in a certain way, which arguments may be the secret. The first string among them is taken. */
const SECRET_ARGUMENTS: [callee: RegExp, positions: number[]][] = [
  [
    /(mysqli?_connect|mysqli|getConnection|\bPDO|\bSequelize|\bFTP(_TLS)?|PlainAuth|ldap_bind|create_(super)?user|hash_hmac)$/i,
    [2],
  ],
  [/_real_connect$/, [3]],
  [/(log_?[io]n|sign_?in\w*|authenticate)$/i, [2, 1]],
  [
    /(AuthenticationToken|Credentials?(::new|\.basic)?|creds|(basic|digest|ntlm|http)_?auth\w*|PasswordAuthentication)$/i,
    [1],
  ],
  [
    /(\bauth(\.basic)?|simple_bind(_s)?|username_pw_set|WiFi\.begin|\.addAP|X509Certificate2?|(\bks|store)\.load)$/i,
    [1],
  ],
  [/((jwt|jsonwebtoken|jws)\W+(sign|verify|encode|decode)|createHmac|AES\.(en|de)crypt|HmacSHA\d+)$/i, [1]],
  [
    /(hmac\.new|\bHMAC\d+|hmacShaKeyFor|SecretKeySpec|SymmetricSecurityKey|cookieParser|NewCookieStore|from_secret)$/i,
    [0],
  ],
  [/(SignedString|signWith|setSigningKey)$/, [1, 0]],
  [
    /(\b(set_?|with_?)?(password|passphrase)|\bauth|bcrypt\.hash(Sync|pw)?|password_hash|encoder(\(\))?\.encode)$/i,
    [0],
  ],
]
/** These calls order their arguments in many ways, but a password follows a user's name. */
const CONNECTS = /(connect(ion)?|\bbind|smtp|imap|ssh|sftp)\w*$/i
/** The user and password of `auth = (…)` are arguments too. */
const CALL = /(?<=\w)\(|(?<=(?:auth|creds|credentials)["']? ?(?:=>|[=:]) ?)[([]/gi
const CALL_PART = /"[^"\n]*"|'[^'\n]*'|[()[\]{},]/g
/** A string, perhaps converted to bytes or given as the default of a setting. */
const LITERAL = pattern(
  String.raw`^\s*(?:b|(?:[\w.[\]]*bytes?|Some)\(|[\w.]+ (?:\|\||\?\?) )?${STRING}(?:\)|\.\w+\([^()]*\))?\s*$`,
  'i',
)
const MAX_CALL_LENGTH = 400

/** The start and end of each argument of the call whose bracket opens at `open`. */
function argumentsAt(text: string, open: number): [start: number, end: number][] {
  const found: [number, number][] = []
  let [depth, start] = [0, open + 1]
  for (const { 0: part, index } of text.slice(open, open + MAX_CALL_LENGTH).matchAll(CALL_PART)) {
    if ('([{'.includes(part)) depth++
    else if (')]}'.includes(part)) depth--
    if (depth === 0 || (depth === 1 && part === ',')) {
      found.push([start, open + index])
      start = open + index + 1
    }
    if (depth === 0) break
  }
  return found
}

function* secretArguments(text: string): Generator<PlacedValue> {
  for (const { index } of text.matchAll(CALL)) {
    const callee = text.slice(Math.max(0, index - 40), index).replace(/["']? ?(=>|[=:]) ?$/, '')
    const positions = SECRET_ARGUMENTS.flatMap(([name, at]) => (name.test(callee) ? at : []))
    if (positions.length === 0 && !CONNECTS.test(callee)) continue
    const all = argumentsAt(text, index).map(([start, end]) => {
      const source = text.slice(start, end).replaceAll('\n', ' ')
      return { isString: /^\s*["']/.test(source), literal: [...matches(source, LITERAL, start)][0] }
    })
    const placed = positions.map(at => all[at]?.literal).find(Boolean)
    if (placed) yield { ...placed, placedBy: 'position' }
    if (positions.length > 0) continue
    const last = all.findLast(({ literal }, at) => literal && all[at - 1]?.isString)?.literal
    if (last) yield { ...last, placedBy: 'neighbours' }
  }
}

/** Seed data for accounts: a row with a password column, or a map from users to their passwords. */
const ACCOUNTS =
  /\binsert into [^;]{0,200}?\bpassword\b[^;]{0,200}?values[^;]{0,1000}|\b(?:users|accounts|logins)["']? ?[=:] ?\{[^{}]{0,1000}/gi
const ACCOUNT_VALUE = pattern(String.raw`["'][,:]\s*["']((?=[^"'\s]*[!@#$%^&*])[^"'\s]{6,100})["']`)

/** A note such as `login: ada / …`. */
const NOTED_LOGIN = pattern(String.raw`\b(?:login|credentials|creds|account): *[\w.@-]{1,60} / (\S{6,100})`, 'i')

/** The cells under a password's name in a Markdown table. */
function* passwordCells(text: string): Generator<PossibleSecret> {
  let column = -1
  let end = -1
  for (const { 0: row, index } of text.matchAll(/^\|.*/gm)) {
    const cells = [...matches(row, /\|([^|]*)/dg, index)]
    const cell = index === end + 1 ? cells[column] : undefined
    if (cell) yield* matches(cell.value, /^[ `]*([^\s`]{6,100})[ `]*$/dg, cell.start)
    if (index === 0 || index !== end + 1)
      column = cells.findIndex(({ value }) => meaningOf(value.trim()) === 'password')
    end = index + row.length
  }
}

const NAME = String.raw`(?<![\w.-])(?<name>[\w.-]{2,80})`
const NAMED = [
  // An assignment or a comparison, perhaps with a type.
  String.raw`${NAME}["'[\]]{0,2}(?:: ?&?\w+| string| \{ get; \w+; \})? *(?::=|=>|[!=]==?|[:=]) *(?:b|\[\]byte\()?${STRING}`,
  // A default for a setting, or a definition.
  String.raw`${NAME}["'\])]{0,2} (?:\|\||\?\?|\?:|or) ${STRING}`,
  String.raw`(?:[eE]nv|environ\.get|ENV\.fetch|define|etProperty|\.put|setItem)\( ?["']${NAME}["'], ?(?:default=)?${STRING}`,
  String.raw`(?:#define|^[ \t]{0,40}) ${NAME} +${STRING}$`,
  String.raw`${NAME}\.equals\(${STRING}`,
  String.raw`\$\{${NAME}:[-=]?([^\s{}]{6,100})\}`,
  String.raw`\bfetch\(["']${NAME}["']\) \{ ${STRING}`,
  // Text that a script types into a form.
  String.raw`["']#?${NAME}["'](?:\)\.(?:send_?[kK]eys|fill|type)\(|(?<=\.(?:fill|type)\(\S{1,80}), )${STRING}`,
  // An element, or a name and a value side by side.
  String.raw`${NAME}"?>([^<>\n]{6,100})</`,
  String.raw`\b(?:name|key)(?:="|: )${NAME}"?\s+value(?:=|: )${WORD}`,
  // The name after the value.
  String.raw`${STRING}(?: [!=]==? |\.equals\(|, for\w+: ?")${NAME}`,
].map(source => pattern(source))
const NAMED_UNQUOTED = [
  String.raw`^[ \t]*(?:- |export |ENV |set )?${NAME}(?: *= *|: +)([^\s"'][^\n"']{5,99}?)(?: +#.*)?$`,
  String.raw`(?:^[ \t]*|\s-e |\bENV )${NAME}=([^\s"']{6,100}) `,
  String.raw`^[ \t]*(?:ENV )?${NAME} ([^\s"']{6,100})$`,
  // A YAML value on a line of its own.
  String.raw`^[ \t]*(?:- )?${NAME}:(?: +[>|][+-]?)? *\n +([^\s"'#][^\s]{4,98}[^\s:])$`,
].map(source => pattern(source))

/** Such a name is for a message, an action or the place where a secret is kept. */
const ABOUT_A_PASSWORD =
  /^(err|error|invalid|wrong|incorrect|missing|forgot|reset|change|update|confirm|show|hide|enter|label|msg|existing|no|is|has|use|type)$/
/** These keys are made up by people as often as passwords are, and often hold the word `secret`. */
const SIGNING_KEY = /(jwt|session|cookie|token|signing)[_.-]?secret$|(secret|signing|encryption|jwt)[_.-]?key$/i
const ACCESS_KEY = /(api|auth|admin|master|access)[_.-]?(key|token)$/i

function* namedValues(text: string, patterns: RegExp[]): Generator<PlacedValue> {
  for (const match of patterns.flatMap(each => [...text.matchAll(each)])) {
    const name = match.groups?.name ?? ''
    const placedBy = SIGNING_KEY.test(name) ? 'position' : 'name'
    if (placedBy === 'name' && meaningOf(name) !== 'password' && !ACCESS_KEY.test(name)) continue
    if (wordsOf(name).some(word => ABOUT_A_PASSWORD.test(word))) continue
    const [start = 0, end = 0] = match.indices?.[match[1] === name ? 2 : 1] ?? []
    yield { start, end, value: text.slice(start, end), placedBy }
  }
}

/** Finds the values that stand where a password goes, whatever they look like. */
export function* placedValues(text: string, isSettings: boolean): Generator<PlacedValue> {
  yield* secretArguments(text)
  for (const each of POSITIONS) for (const value of matches(text, each)) yield { ...value, placedBy: 'position' }
  for (const { 0: accounts, index } of text.matchAll(ACCOUNTS))
    for (const value of matches(accounts, ACCOUNT_VALUE, index)) yield { ...value, placedBy: 'neighbours' }
  for (const value of [...matches(text, NOTED_LOGIN), ...passwordCells(text)])
    yield { ...value, placedBy: 'neighbours' }
  yield* namedValues(text, isSettings ? [...NAMED, ...NAMED_UNQUOTED] : NAMED)
}
