// Writes what the bundler cannot carry: the tree-sitter runtime and its grammars.
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { promisify } from 'node:util'
import zlib from 'node:zlib'
import { GRAMMARS } from '../src/adapters/syntax/grammars.ts'
import { VENDOR_FOLDER } from '../src/assets.ts'

const installed = (...parts: string[]): string => path.join(import.meta.dirname, '..', 'node_modules', ...parts)
const packageOf = (grammar: string): string => `tree-sitter-${grammar.replace('tsx', 'typescript').replace('_', '-')}`

// Higher qualities are too slow for every build.
const BROTLI = { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 9 } }

/** Compressing takes seconds, so a file that already has the right content is left alone. */
async function compress(from: string, to: string): Promise<void> {
  const content = await readFile(from)
  const existing = await readFile(to)
    .then(promisify(zlib.brotliDecompress))
    .catch(() => undefined)
  if (!existing?.equals(content)) await writeFile(to, await promisify(zlib.brotliCompress)(content, BROTLI))
}

async function licenceOf(name: string): Promise<string> {
  const { version } = JSON.parse(await readFile(installed(name, 'package.json'), 'utf8')) as { version: string }
  const text = await readFile(installed(name, 'LICENSE'), 'utf8')
  return `${name} ${version}\n\n${text.replaceAll('\r\n', '\n').trim()}\n`
}

export async function vendor(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true })
  const target = (name: string): string => path.join(folder, name)
  const grammars = Object.keys(GRAMMARS)

  const runtime = await readFile(installed('web-tree-sitter', 'web-tree-sitter.js'), 'utf8')
  await writeFile(target('web-tree-sitter.mjs'), runtime.replace(/^\/\/# sourceMappingURL=.*\n?/m, ''))
  await writeFile(target('web-tree-sitter.wasm'), await readFile(installed('web-tree-sitter', 'web-tree-sitter.wasm')))

  const packages = new Set(['web-tree-sitter', ...grammars.map(packageOf)])
  const licences = await Promise.all([...packages].map(licenceOf))
  await writeFile(target('licenses.txt'), licences.join('\n\n'))

  await Promise.all(
    grammars.map(name => compress(installed(packageOf(name), `tree-sitter-${name}.wasm`), target(`${name}.wasm.br`))),
  )
}

if (import.meta.main) await vendor(VENDOR_FOLDER)
