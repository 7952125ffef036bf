// A linter names files from where it ran: in another job's checkout, in a container, or in a sub-project's folder.
import { posix } from 'node:path'
import { unescape } from 'node:querystring'
import { getOrCreate } from '../../domain/collections.ts'
import type { LinterRun } from '../../domain/lead.ts'
import { isAbsolute } from './sarif.ts'

const MAX_URI_LENGTH = 4096

/** One way to read a written path: take `dropped` off its start, and put `added` there. */
interface Reading {
  path: string
  dropped: string
  added: string
}

/** The path, and what is left of it as each leading folder is taken off. */
const endingsOf = (path: string): string[] => [path, ...[...path.matchAll(/\//g)].map(at => path.slice(at.index + 1))]

/** The folders above one that ends with a slash. A relative one is below the empty folder. */
const foldersAbove = (folder: string): string[] =>
  endingsOf(folder)
    .filter(rest => rest !== '' && !isAbsolute(rest))
    .map(rest => folder.slice(0, -rest.length))

const normalised = (uri: string): string =>
  posix
    .normalize(uri.replace(/^file:(\/\/localhost(?=\/))?/i, '').replaceAll('\\', '/'))
    .replace(/^\/?([a-z]):/i, (_, drive: string) => `/${drive.toUpperCase()}:`)

/** Finds the files of a repository that linters' paths stand for. */
export class PathResolver {
  readonly #paths: Set<string>
  readonly #byName = new Map<string, string[]>()
  readonly #byEnding = new Map<string, Map<string, string[]>>()
  readonly #root: string

  constructor(paths: string[], root: string) {
    this.#paths = new Set(paths)
    for (const path of paths) getOrCreate(this.#byName, posix.basename(path), () => []).push(path)
    this.#root = normalised(`${root}/`)
  }

  /**
   * Gives each written path's files. A tool runs in one folder, so the reading that explains most of its paths wins.
   * There are several files only where nothing tells them apart.
   */
  resolve({ file, results }: LinterRun): Map<string, string[]> {
    const readings = [...new Set(results.map(result => result.path))].map(uri => [uri, this.#readings(uri)] as const)
    const keyOf = ({ dropped, added }: Reading): string => `${dropped}\0${added}`
    const votes = new Map<string, number>()
    const mostVotesIn = new Map<string, number>()
    for (const reading of readings.flatMap(([, all]) => all)) {
      const isInThisCheckout = reading.dropped === this.#root && reading.added === ''
      const count = isInThisCheckout ? Infinity : (votes.get(keyOf(reading)) ?? 0) + 1
      votes.set(keyOf(reading), count)
      mostVotesIn.set(reading.dropped, Math.max(count, mostVotesIn.get(reading.dropped) ?? 0))
    }
    const votesFor = (reading: Reading): number => votes.get(keyOf(reading)) ?? 0
    // A dependency or a build's output can end like a file of the repository, but lies below where the tool ran.
    const isLookalike = (reading: Reading): boolean =>
      foldersAbove(reading.dropped).some(folder => (mostVotesIn.get(folder) ?? 0) > votesFor(reading))
    const sarifFolder = `${posix.dirname(file.replaceAll('\\', '/'))}/`
    // Outside the checkout, the SARIF file's own folder can repeat the path of a sub-project.
    const holdsSarifFile = (folder: string): boolean => file.startsWith(folder) || sarifFolder.endsWith(`/${folder}`)
    // A tie goes to the folder that the SARIF file is in, then to the root, and then to the longest ending.
    const score = (reading: Reading): number =>
      votesFor(reading) + (reading.added === '' ? 0.25 : holdsSarifFile(reading.added) ? 0.5 : 0)
    return new Map(
      readings.map(([uri, all]) => {
        const likely = all.filter(reading => !isLookalike(reading))
        const highest = likely.reduce((most, reading) => Math.max(most, score(reading)), 0)
        const best = likely.filter(reading => score(reading) === highest)
        return [uri, best.filter(({ dropped }) => dropped === best[0]?.dropped).map(({ path }) => path)]
      }),
    )
  }

  /** Some tools percent-encode their paths and some do not. */
  #readings(uri: string): Reading[] {
    if (uri.length > MAX_URI_LENGTH) return []
    const decoded = this.#readingsOf(normalised(unescape(uri)))
    return decoded.length > 0 ? decoded : this.#readingsOf(normalised(uri))
  }

  /** The readings with the longest ending come first. */
  #readingsOf(written: string): Reading[] {
    const files = this.#filesByEnding(posix.basename(written))
    const [longest = '', ...shorter] = endingsOf(written).filter(ending => files.has(ending))
    const reading = (path: string, ending: string): Reading => ({
      path,
      dropped: written.slice(0, -ending.length).replaceAll('../', ''),
      added: path.slice(0, -ending.length),
    })
    const readings = (files.get(longest) ?? []).map(path => reading(path, longest))
    // A relative path is part of the file's path, or the file's path is part of it.
    if (!isAbsolute(written)) return readings.filter(({ dropped, added }) => dropped === '' || added === '')
    // In a checkout at `/src`, `/src/index.js` is `index.js`, even if there is also a `src/index.js`.
    return [...readings, ...shorter.filter(ending => this.#paths.has(ending)).map(path => reading(path, path))]
  }

  #filesByEnding(name: string): Map<string, string[]> {
    return getOrCreate(this.#byEnding, name, () => {
      const files = new Map<string, string[]>()
      for (const path of this.#byName.get(name) ?? [])
        for (const ending of endingsOf(path)) getOrCreate(files, ending, () => []).push(path)
      return files
    })
  }
}
