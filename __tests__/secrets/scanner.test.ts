import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { maskSecrets } from '../../src/secrets/masking.ts'
import { isRandom } from '../../src/secrets/scanner/randomness.ts'
import { secretScanner } from '../../src/secrets/scanner/scanner.ts'

const [SMALL, DIGITS] = ['abcdefghijklmnopqrstuvwxyz', '0123456789']
const ALPHANUMERIC = SMALL + SMALL.toUpperCase() + DIGITS
const draw = (seed: string, alphabet: string, length: number) =>
  [...createHash('shake256', { outputLength: length }).update(seed).digest()]
    .map(byte => alphabet[byte % alphabet.length])
    .join('')
const hex = (seed: string, length: number) => draw(seed, `${DIGITS}abcdef`, length)
const VALUES: Record<string, (seed: string) => string> = {
  'letters and digits': seed => draw(seed, ALPHANUMERIC, 32),
  short: seed => draw(seed, ALPHANUMERIC, 16),
  hexadecimal: seed => hex(seed, 32),
  base64: seed => `${draw(seed, `${ALPHANUMERIC}+/`, 43)}=`,
  UUID: seed => [8, 4, 4, 4, 12].map((length, index) => hex(seed + index, length)).join('-'),
  symbols: seed =>
    `${draw(seed, ALPHANUMERIC, 9)}#${draw(`${seed}.`, ALPHANUMERIC, 5)}!${draw(`${seed}..`, ALPHANUMERIC, 7)}`,
}
const KEY = VALUES['letters and digits']('key')

const scan = secretScanner([])
const scanned = (path: string, text: string, value: string) =>
  maskSecrets(
    path,
    text.replaceAll('§', () => value),
    scan,
  )

const PLACES = [
  ['Db.cs', 'var c = "Server=db;User Id=app;Password=§;";'],
  ['settings.xml', '<server><password>§</password></server>'],
  ['call.http', 'Authorization: Bearer §'],
  ['a.ts', 'const apiKey: string = "§"'],
  ['a.ts', 'const key = process.env.STRIPE_SECRET ?? "§"'],
  ['a.rs', 'static API_KEY: Lazy<Key> = Key::from("§");'],
  ['a.dart', "final _apiKey = '§';"],
  ['a.py', 'smtp.login("me@shop.test", "§")'],
  ['a.py', 'client = Shop(\n    region="eu",\n    auth=("me", "§"),\n)'],
  ['a.java', 'private static final String TOKEN =\n    "§";'],
  ['a.go', 'sql.Open("mysql", "app:§@tcp(db)/shop")'],
  ['Dockerfile', 'ENV API_TOKEN=§'],
  ['.env-production', 'ANYTHING=§'],
  ['deploy.sh', 'curl -u me:§ https://shop.test'],
  ['deploy.sh', 'docker login -u me -p § registry.test'],
  ['pod.yml', 'env:\n  - name: DB_PASSWORD\n    value: §'],
  ['keys.tf', 'variable "db_password" {\n  type = string\n  sensitive = true\n  default = "§"\n}'],
  ['app.yml', 'api_keys:\n  - §'],
  ['app.json', '"Jwt": {\n  "Issuer": "shop",\n  "Key": "§"\n}'],
  ['Info.plist', '<key>ClientSecret</key>\n<string>§</string>'],
  ['web.config', '<add key="ApiKey" value="§" />'],
  ['users.sql', "CREATE USER app IDENTIFIED BY '§';"],
  ['users.csv', 'name,password,role\nada,x,admin\nbob,y,user\ncy,z,user\ndee,w,user\neve,§,user'],
  ['a.ipynb', '"source": ["import os\\n", "token = \\"§\\"\\n"]'],
  ['a.swift', 'request.setValue("§", forHTTPHeaderField: "X-Shop-Key")'],
]

const PASSWORD_PLACES = [
  ['a.js', "jwt.sign({ id: idOf(user), role: 'a,b' }, '§', { expiresIn: '1d' })"],
  ['a.js', "createHmac('sha256', '§')"],
  ['a.js', "const key = process.env.JWT_SECRET || '§'"],
  ['a.js', "btoa('me:§')"],
  ['a.js', "if (body.password === '§') enter()"],
  ['a.py', 'get(url, auth=("me", "§"))'],
  ['a.py', 'smtp.login(\n    sender,\n    "§",\n)'],
  ['a.py', 'os.getenv("DB_PASSWORD", "§")'],
  ['a.py', 'url = "postgres://app:§@db/shop"'],
  ['a.go', 'token.SignedString([]byte("§"))'],
  ['a.rb', 'protect name: "staff", password: "§"'],
  ['a.php', "new PDO($dsn, 'app', '§');"],
  ['a.java', 'if ("§".equals(password)) enter();'],
  ['a.ino', 'WiFi.begin("Home", "§");'],
  ['a.js', "signInWithEmailAndPassword(auth, 'me@shop.test', '§')"],
  ['a.js', "page.fill('#password', '§')"],
  ['a.py', 'user, password = "me", "§"'],
  ['a.rb', "JWT.encode payload, '§', 'HS256'"],
  ['a.cs', 'public string Password { get; set; } = "§";'],
  ['a.sh', 'DB_PASS="${DB_PASS:-§}"'],
  ['a.sh', 'curl -d "user=me&password=§" https://shop.test'],
  ['a.h', '#define WIFI_PASS "§"'],
  ['Db.cs', 'var c = "Server=db;Password=§;";'],
  ['a.sh', "curl --fail \\\n  -u 'me:§' https://shop.test"],
  ['a.sh', "redis-cli -h db -a '§' ping"],
  ['a.sh', "mysql -u app -p'§' shop"],
  ['a.sh', "echo '§' | docker login -u me --password-stdin"],
  ['Dockerfile', "RUN echo 'root:§' | chpasswd"],
  ['a.sql', "CREATE ROLE app WITH LOGIN PASSWORD '§';"],
  ['a.xml', '<password>§</password>'],
  ['a.yml', 'smtp:\n  password: § # mail'],
  ['a.yml', 'smtp:\n  password: >-\n    §\n  port: 25'],
  ['a.yml', 'smtp:\n  password:\n    §'],
  ['pod.yml', '- name: DB_PASSWORD\n  value: §'],
  ['.env', 'MAIL_PASS=§'],
  ['.netrc', 'machine shop.test login me password §'],
]

test.each(['h4rbour$ide', 'Harbour!Gate', 'walnut-ferry-sundays', 'walnutferry', 'Walnut-secret-31'])(
  'a made-up password in a place for one is masked and reported: %s',
  async value => {
    const missed = []
    for (const [path, text] of PASSWORD_PLACES) {
      const { secrets } = await scanned(path, text, value)
      if (!secrets.some(secret => secret.confidence && secret.value.includes(value))) missed.push(text)
    }
    expect(missed).toEqual([])
  },
)

test.each(Object.entries(VALUES))(
  'a random value in a place for credentials is masked and reported: %s',
  async (_, make) => {
    const missed = []
    for (const [path, text] of PLACES) {
      const value = make(text)
      const { secrets } = await scanned(path, text, value)
      if (!secrets.some(secret => secret.confidence && secret.value.includes(value))) missed.push(text)
    }
    expect(missed).toEqual([])
  },
)

test.each(Object.entries(VALUES))('at least 99% of random values are taken for random: %s', (_, make) => {
  expect(Array.from({ length: 500 }, (_, index) => make(String(index))).filter(isRandom).length).toBeGreaterThan(494)
})

test.each([
  ['.env.example', `GITHUB_TOKEN=${'ghp'}_${'x'.repeat(36)}`],
  ['.env.example', 'API_KEY=your-api-key-goes-here\nSECRET=${SHOP_SECRET_2}'],
  ['a.md', `aws_access_key_id = ${'AKIA'}IOSFODNN7EXAMPLE`],
  ['a.js', 'process.env.npm_config_electron_use_remote_checksums'],
  ['a.js', "p2pToken: '/api/p2p/token', token: 'color-blue-100'"],
  ['a.js', `const a = { token: next(), commit: '${hex('commit', 40)}', tokenId: '${KEY}' }`],
  ['a.py', 'token = self.oauth2_token'],
  ['a.go', 'key, err := x509.ParsePKCS8PrivateKey(conf.Get("MQTT_TLS_KEY_FILE"))'],
  ['a.php', "'password' => 'required|min:8|max:255'"],
  ['ci.yml', `uses: docker/login-action@${hex('action', 40)}\npassword: \${{ secrets.TOKEN2 }}`],
  ['go.sum', `shop.test/auth v1.0.0 h1:${VALUES.base64('sum')}`],
  ['bun.lock', `"jsonwebtoken": ["jsonwebtoken@9.0.0", "", {}, "sha512-${VALUES.base64('lock')}"]`],
  ['Podfile.lock', `SPEC CHECKSUMS:\n  AppAuth: ${hex('pod', 40)}`],
  ['a.html', '<a href="/login?return_to=https%3A%2F%2Fshop.test%2Fcart%2Fv2">'],
  ['a.sh', 'mkdir -p build/x86_64 && docker run -p 8080:8080 shop && cargo test -p shop_oauth2'],
  ['a.js', `connect('shop@v2-beta'); read('cache-key-${hex('cache', 32)}')`],
  ['a.js', "const text = { password: 'must be at least 8 characters', pwd: 'current-password', pass: 'Kennwort' }"],
  ['a.js', "const FORGOT_PASSWORD = 'account-recovery'; jwt.sign(claims, key, 'HS256'); login('walnut31', password)"],
  ['locales/fi.json', '"password": "anna uusi salasana"'],
  ['a.yml', 'POSTGRES_PASSWORD: postgres\nexistingSecret: walnut-ferry\npassword: $DB_PASS'],
  ['a.sh', 'curl -u "me:$TOKEN" https://shop.test && docker run -u walnut:walnuts shop'],
  ['a.js', `get('https://api.shop.test/orders?id=${hex('order', 32)}')`],
  ['a.js', "grant_type: 'urn:ietf:params:oauth:grant-type:device_code'"],
  ['a.md', 'User.create!(password: "walnut-ferry-sundays")'],
  ['a.sql', "CREATE USER 'walnuts'@'%' IDENTIFIED BY 'walnuts';"],
  ['a.md', `A [token](https://shop.test/blob/${hex('link', 40)}/a.ts#L4) expires.`],
])('what is no secret reaches the model as it is: %s %s', async (path, text) => {
  expect((await scanned(path, text, '')).text).toBe(text)
})

test.each([
  ['a.py', 'password = "§"', 'Summer2031!', 'weak'],
  ['a.go', 'db.Connect("db", "app", "§")', 'Harbour@2031', 'weak'],
  ['a.py', 'get(url, auth=("me", "§"))', 'Harbour!Gate31', 'weak'],
  ['a.sh', 'mysql -u app -p§ shop', 'HarbourGate_31', 'weak'],
  ['a.py', 'Shop("§")', `token-${hex('label', 32)}`, 'possible'],
  ['a.py', 'SECRET_KEY = "§"', `q7$(x&&${draw('symbols', SMALL + DIGITS, 9)}^z==k!${hex('symbols', 11)}(+`, 'likely'],
  ['a.js', 'login("§")', `4815162342:${KEY}.Xq3`, 'possible'],
  ['a.js', 'run("API_TOKEN=§")', KEY, 'likely'],
  ['a.py', 'shop = Shop("§")', KEY, 'weak'],
  ['a.js', "auth: { pass: '§' }", 'qmzr tvke hwod plxa', 'weak'],
  ['.env', 'BACKUP_PASSPHRASE=§', 'walnut ferry sundays violin', 'weak'],
  ['a.js', 'get(`https://shop.test/find?q=${city}&appid=§`)', hex('query', 32), 'possible'],
  ['a.js', 'get("https://api.shop.test/find?k=§")', hex('query', 32), 'weak'],
  ['a.js', 'get("https://rates.test/v6/§/latest")', hex('path', 32), 'weak'],
  ['a.py', 'ShopClient("§")', hex('client', 32), 'weak'],
  ['a.py', 'ssh.connect(host, 22, "deploy", "§")', 'walnutferry31', 'weak'],
  ['a.py', 'USERS = {"ada": "§"}', 'Harbour#31', 'weak'],
  ['a.py', 'WEATHER_API = "§"', hex('setting', 32), 'weak'],
  ['a.js', 'const shop = "§" // API key', hex('comment', 32), 'weak'],
  ['a.js', 'open("postgres://app:§@db/x")', 'p#ss/W0rd9x', 'weak'],
  ['a.js', "new Sequelize('app','root','§',{})", 'Harbour4825!x', 'weak'],
  ['a.sh', 'redis-cli -a § ping', 'Harbour4822!x', 'weak'],
  ['a.sh', 'sqlplus app/§@db', 'Harbour4829x', 'weak'],
  ['a.bat', 'net use Z: \\\\s\\d /user:ada §', 'Harbour4830!x', 'weak'],
  ['a.md', '| User | Password |\n|---|---|\n| ada | `§` |', 'Harbour4831!x', 'weak'],
  ['a.py', '# admin login: ada / §', 'Harbour4832!x', 'weak'],
  ['a.yml', 'password: §', 'hunter2', 'weak'],
  ['a.yml', 'smtp_password: §', 'abcd efgh wxyz qprs', 'weak'],
  ['a.py', 'DB_PASSWORD = "§"', 'supersecret', undefined],
  ['a.py', 'thing = "§"', KEY, undefined],
  ['a.html', '<p><img src="https://shop.test/media/§"></p>', KEY, undefined],
  ['a.json', '"placeholderToken": "§"', KEY, undefined],
  ['a.json', '"password": "§"', 'S3cure!Passw0rd', undefined],
  ['a.yml', 'password: §', btoa('my-password-here'), undefined],
  ['a.sh', 'use §', `${'ghp'}_${DIGITS}${SMALL}`, undefined],
  ['a.sh', 'use §', `${'ghp'}_aBcDeFgHiJkLmNoPqRsTuVwXyZ${DIGITS}`, undefined],
  ['a.sh', 'use §', `${'ghp'}_${draw('vendor', ALPHANUMERIC, 36)}`, 'certain'],
  ['a.js', `${'call();'.repeat(7140)}use("§")`, `${'glpat'}-${KEY}`, 'certain'],
  ['a.js', 'maps("§")', `${'AIza'}${draw('maps', ALPHANUMERIC, 35)}`, 'likely'],
])('how sure a finding is depends on the value and its place: case %#', async (path, text, value, confidence) => {
  const { secrets } = await maskSecrets(path, text.replace('§', value), scan, Infinity)
  expect(secrets.map(secret => [secret.value, secret.confidence])).toEqual([[value, confidence]])
})

test('a secret is masked where its file repeats it under a harmless name', async () => {
  const value = hex('twice', 32)
  expect((await scanned('a.py', 'token = "§"\nbuild_id = "§"', value)).text).not.toContain(value)
})
