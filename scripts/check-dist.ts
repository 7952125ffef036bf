// Fails if building changes a file that is committed ready-made.
import { execFileSync } from 'node:child_process'

await import('./bundle.ts')

const stale = execFileSync('git', [
  'status',
  '--porcelain',
  '--',
  'dist',
  'action.yml',
  'docs/reference/inputs.md',
]).toString()
if (stale !== '') {
  console.error(`These files were not current. Run \`npm run bundle\` and commit them.\n${stale}`)
  process.exitCode = 1
}
