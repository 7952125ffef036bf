import { readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { promisify } from 'node:util'
import { brotliDecompress } from 'node:zlib'
import { which } from '@actions/io'
import { VENDOR_FOLDER } from '../../assets.ts'
import type { Checkout } from '../git/checkout.ts'
import { runSearch } from './process.ts'

/** With these flags no file in the workspace can configure the search or hide from it, and bytes match as in git. */
const FLAGS = [
  '--no-config',
  '--no-ignore',
  '--hidden',
  '--text',
  '--no-unicode',
  '--encoding=none',
  '--null',
  '--files-with-matches',
]
const MAX_EXCLUDED_FOLDERS = 200
const CONVERTING_ATTRIBUTES = ['filter', 'ident', 'working-tree-encoding']

async function findRipgrep(scratch: string): Promise<string | undefined> {
  const installed = await which('rg')
  if (installed) return installed
  if (process.platform !== 'linux' || process.arch !== 'x64') return undefined
  const unpacked = path.join(scratch, 'rg')
  const packed = await readFile(path.join(VENDOR_FOLDER, 'rg-linux-x64.br'))
  await writeFile(unpacked, await promisify(brotliDecompress)(packed), { mode: 0o700 })
  return unpacked
}

/** Files that git converts on checkout, or has been told not to compare with the disk. */
async function filesRipgrepCannotCheck({ git }: Checkout): Promise<string[]> {
  const unconverted = CONVERTING_ATTRIBUTES.map(name => `!${name}`).join(' ')
  const [flagged, converted] = await Promise.all([
    git.fields(['ls-files', '-v', '-z']),
    git.fields(['ls-files', '-z', '--', `:(exclude,attr:${unconverted})`]),
  ])
  return [...flagged.filter(entry => !entry.startsWith('H')).map(entry => entry.slice(2)), ...converted]
}

/** Files of the revision that are different or absent on disk. */
const filesChangedOnDisk = ({ scratchWrites }: Checkout, revision: string): Promise<string[]> =>
  scratchWrites.fields(['diff-index', '--name-only', '-z', '--no-renames', '--ignore-submodules', revision, '--'])

/** Whether ripgrep reads a pattern as git does. They differ on escapes such as `\<` and on nested character classes. */
function isPortablePattern(pattern: string): boolean {
  const plain = pattern.replace(/\\([bBdDsSwWt]|[^\w<>])/g, '_')
  return !plain.includes('\\') && !/\[\^?\]?[^\]]*(\[|&&|--|~~)/.test(plain)
}

async function untrackedFolders({ git }: Checkout): Promise<string[]> {
  const untracked = await git.fields(['ls-files', '--others', '--directory', '-z'])
  return untracked.filter(name => /^[\w./@-]+\/$/.test(name)).slice(0, MAX_EXCLUDED_FOLDERS)
}

/** The files that can match a pattern, or undefined where ripgrep cannot tell. */
export type CandidateFinder = (revision: string, pattern: string) => Promise<Set<string> | undefined>

/** Ripgrep only picks files. Their lines are then read from git, so a result never comes from the disk. */
export function ripgrepCandidateFinder(checkout: Checkout): CandidateFinder {
  let setup: Promise<[string | undefined, string[], string[]]> | undefined

  const findCandidates: CandidateFinder = async (revision, pattern) => {
    if (!checkout.hasWorkTree || !isPortablePattern(pattern)) return undefined
    setup ??= Promise.all([
      findRipgrep(checkout.scratch),
      untrackedFolders(checkout),
      filesRipgrepCannotCheck(checkout),
    ])
    const [program, folders, unknown] = await setup
    if (!program) return undefined
    const globs = ['.git', ...folders].map(folder => `--glob=!/${folder}`)
    // A checkout may have turned line feeds into CRLF.
    const patterns = ['-e', pattern, ...(pattern.includes('$') ? ['-e', '\\r$'] : [])]
    let output = ''
    await runSearch(program, [...FLAGS, ...globs, ...patterns, '--', '.'], checkout.git.invocation, text => {
      output += text
      return false
    })
    // macOS hands back decomposed names, which git stores composed.
    const found = output.split('\0').map(name => name.slice(2).replaceAll(path.sep, '/'))
    const composed = found.map(name => name.normalize())
    // Changed files are listed last, and for every search, since a developer may go on editing during a review.
    return new Set([...found, ...composed, ...unknown, ...(await filesChangedOnDisk(checkout, revision))])
  }
  return (revision, pattern) => findCandidates(revision, pattern).catch(() => undefined)
}
