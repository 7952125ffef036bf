import { execFile, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { connect } from '../agents/mcp-client.ts'
import { startModelServer } from '../support/model-server.ts'
import { GIT_ENV, TestRepo } from '../support/repo.ts'
import { ROOT } from '../support/run.ts'
import { honestReviewer } from '../support/scripted-reviewer.ts'
import { temporaryFolder } from '../support/temporary.ts'

/** The Node that runs npm, which may be older than the one that npm installed for the tests. */
const SYSTEM_NODE = process.env.npm_node_execpath ?? process.execPath

/** Offline and with an empty cache, so that an install which needs any other package fails. */
function npm(folder: string, ...args: string[]) {
  const flags = ['--offline', '--cache', temporaryFolder(), '--no-audit', '--no-fund', '--no-update-notifier']
  const env = { ...GIT_ENV, HOME: folder }
  return execFileSync('npm', [...args, ...flags], { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' })
}

/** Needs every part of the package: the rules, the prompts, a grammar, a search and a model's client. */
async function expectToReview(node: string, command: string) {
  const repo = new TestRepo(temporaryFolder())
  repo.commit({
    'tax.go': 'package shop\n\nfunc addTax(price int) int {\n\treturn price * 119 / 100\n}\n',
    'cart.go': 'package shop\n\nfunc total(price int) int {\n\treturn price\n}\n',
  })
  repo.write({ 'cart.go': 'package shop\n\nfunc total(price int) int {\n\treturn addTax(price) * 2 // BUG twice\n}\n' })
  const model = await startModelServer(honestReviewer)
  onTestFinished(() => model.close())
  const { stdout } = await promisify(execFile)(node, [command, 'review', '--format', 'json'], {
    cwd: repo.dir,
    env: { ...GIT_ENV, HOME: '/nonexistent', PLUMBLINE_MODEL: 'scripted', PLUMBLINE_BASE_URL: model.url },
  })
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'complete',
    findings: [{ path: 'cart.go', startLine: 4, title: 'Bug twice' }],
  })
  expect(model.requests[0]!.prompt).toContain('return price * 119 / 100')
  expect(model.requests[0]!.system).toContain(
    fs
      .readFileSync(path.join(ROOT, 'rules', 'go.md'), 'utf8')
      .slice(-60)
      .trim(),
  )
}

/** Starts the server as the plugin's manifest says, with no model, and ends it by closing its input. */
async function expectToHoldThePlugin(node: string, root: string) {
  const read = (file: string) => fs.readFileSync(path.join(root, file), 'utf8')
  const plugin = JSON.parse(read('.claude-plugin/plugin.json'))
  expect(plugin.version).toBe(JSON.parse(read('package.json')).version)
  expect(JSON.parse(read('.claude-plugin/marketplace.json')).plugins).toEqual([{ name: plugin.name, source: './' }])
  expect(read('skills/plumbline-review/SKILL.md')).toMatch(/^---\nname: plumbline-review\ndescription: .{1,1024}\n/)

  const repo = new TestRepo(temporaryFolder())
  repo.write({ 'cart.py': 'total = 0\n' })
  const args = plugin.mcpServers.plumbline.args.map((arg: string) => arg.replace('${CLAUDE_PLUGIN_ROOT}', root))
  const server = spawn(node, args, { cwd: repo.dir, env: { ...GIT_ENV, HOME: '/nonexistent' } })
  onTestFinished(() => void server.kill())
  const { request, call } = await connect(server.stdin, server.stdout)
  const { tools } = await request('tools/list')
  expect(tools.map((tool: any) => tool.name)).toEqual(['brief', 'submit_findings', 'review', 'fix', 'read_more'])
  expect((await call('brief')).text).toContain('1+total = 0')
  server.stdin.end()
  expect(await once(server, 'exit')).toEqual([0, null])
}

test('the tests run on the Node of the Action', () => {
  // `npm ci --ignore-scripts` silently leaves them on the system's.
  const using = /using: ['"]?node(\d+)/.exec(fs.readFileSync(path.join(ROOT, 'action.yml'), 'utf8'))?.[1]
  expect([using, process.versions.node.split('.')[0]]).toEqual(['24', '24'])
})

test("installed from a tarball, the command reviews and the plugin serves on the system's Node", async () => {
  const folder = temporaryFolder()
  const tarball = npm(folder, 'pack', ROOT).trim()
  npm(folder, 'install', '--prefix', folder, `./${tarball}`)
  const installed = fs.readdirSync(path.join(folder, 'node_modules'))
  expect(installed.filter(name => !name.startsWith('.'))).toEqual(['plumbline'])
  await expectToReview(SYSTEM_NODE, path.join(folder, 'node_modules', '.bin', 'plumbline'))
  await expectToHoldThePlugin(SYSTEM_NODE, path.join(folder, 'node_modules', 'plumbline'))
})

test('installed globally from a git URL, the command reviews', async () => {
  const [origin, prefix] = [new TestRepo(temporaryFolder()), temporaryFolder()]
  for (const name of ['package.json', '.gitignore', 'dist', 'rules'])
    fs.cpSync(path.join(ROOT, name), path.join(origin.dir, name), { recursive: true })
  origin.git('add', '-A')
  origin.git('commit', '-q', '-m', 'Release')
  npm(prefix, 'install', '--global', '--prefix', prefix, '--allow-git=root', `git+${pathToFileURL(origin.dir).href}`)
  await expectToReview(process.execPath, path.join(prefix, 'bin', 'plumbline'))
})
