import { existsSync, readdirSync } from 'node:fs'
import path from 'node:path'
import { Minimatch } from 'minimatch'
import { isFolder } from './files.ts'

/** Enters only the folders that could hold a match. Links are not followed. */
function matchesUnder(start: string, glob: Minimatch, prefix = ''): string[] {
  return readdirSync(path.join(start, prefix), { withFileTypes: true }).flatMap(entry => {
    const name = prefix + entry.name
    if (entry.isFile()) return glob.match(name) ? [path.join(start, name)] : []
    const mayHoldMatch = entry.isDirectory() && entry.name !== '.git' && glob.match(name, true)
    return mayHoldMatch ? matchesUnder(start, glob, `${name}/`) : []
  })
}

/** The files that a path or a glob names, sorted. A folder stands for the files in it that match `inFolder`. */
export function findFiles(location: string, from: string, inFolder: string): string[] {
  const segments = location.split(path.sep === '/' ? '/' : /[\\/]/)
  const firstGlob = segments.findIndex(step => /[*?{]/.test(step))
  const start = path.resolve(from, firstGlob === -1 ? location : [...segments.slice(0, firstGlob), '.'].join('/'))
  if (!isFolder(start)) return firstGlob === -1 && existsSync(start) ? [start] : []
  const pattern = firstGlob === -1 ? inFolder : segments.slice(firstGlob).join('/')
  return matchesUnder(start, new Minimatch(pattern, { dot: true, nocase: true, platform: 'linux' })).sort()
}
