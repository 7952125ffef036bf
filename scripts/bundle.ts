// Builds dist/. The same source gives the same bytes.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { minify } from 'rolldown/utils'
import { describeAction } from './describe-action.ts'
import { vendor } from './vendor.ts'

const root = path.join(import.meta.dirname, '..')
const at = (...parts: string[]): string => path.join(root, ...parts)
const run = (script: string, ...args: string[]): void =>
  void execFileSync(process.execPath, [at('node_modules', script), ...args], { cwd: root, stdio: 'inherit' })

fs.rmSync(at('lib'), { recursive: true, force: true })
run('typescript/bin/tsc')
// One bundle with both entry points, so that they share their libraries and each loads only what it uses.
fs.writeFileSync(
  at('lib', 'main.js'),
  "export const action = () => import('./action/main.js')\nexport const cli = () => import('./cli/main.js')\n",
)
for (const name of fs.readdirSync(at('dist'))) if (name !== 'vendor') fs.rmSync(at('dist', name), { recursive: true })
run(
  '@vercel/ncc/dist/ncc/cli.js',
  'build',
  'lib/main.js',
  '--out',
  'dist',
  '--quiet',
  '--no-cache',
  '--license',
  'licenses.txt',
)

const chunks = fs.readdirSync(at('dist')).filter(name => name.endsWith('.js'))

// Each copy of undici adds half a megabyte. The Actions toolkit asks for an older one, which package.json overrides.
const bundled = chunks.map(name => fs.readFileSync(at('dist', name), 'utf8')).join('\n')
const undiciCopies = bundled.match(/^class UndiciError extends/gm)?.length ?? 0
if (undiciCopies !== 1) {
  throw new Error(
    `The bundle has ${undiciCopies} copies of undici, not one. Run \`npm ci\`, then see \`npm ls undici\`.`,
  )
}

// ncc's own minifier would handle only the first chunk.
await Promise.all(
  chunks.map(async name => {
    const { code, errors } = await minify(name, fs.readFileSync(at('dist', name), 'utf8'), {
      module: true,
      compress: { target: 'node20', keepNames: { class: true, function: true } },
      mangle: { keepNames: true },
      // One character above Latin-1 would double the memory that V8 needs for the whole source.
      codegen: { removeWhitespace: true, asciiOnly: true },
    })
    if (errors.length > 0) throw new Error(`${name} could not be minified: ${errors[0]?.message}`)
    fs.writeFileSync(at('dist', name), code)
  }),
)

fs.renameSync(at('dist', 'index.js'), at('dist', 'main.js'))
fs.writeFileSync(at('dist', 'index.js'), "import { action } from './main.js'\nawait action()\n")
fs.writeFileSync(at('dist', 'cli.js'), "#!/usr/bin/env node\nimport { cli } from './main.js'\nawait cli()\n", {
  mode: 0o755,
})
fs.cpSync(at('src', 'prompts'), at('dist', 'prompts'), { recursive: true })
await vendor(at('dist', 'vendor'))
describeAction(root)
