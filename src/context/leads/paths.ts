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
    for (const key of readings.flatMap(([, all]) => all.map(keyOf))) votes.set(key, (votes.get(key) ?? 0) + 1)
    const votesFor = (reading: Reading): number => votes.get(keyOf(reading)) ?? 0
    const most = [...votes.values()].reduce((a, b) => Math.max(a, b), 0)
    // A tie goes to the folder that the SARIF file is in, and then to the root.
    const score = (reading: Reading): number =>
      votesFor(reading) + (reading.added === '' ? 0.25 : file.startsWith(reading.added) ? 0.5 : 0)
    return new Map(
      readings.map(([uri, all]) => {
        // A dependency's file can end like one of the repository's, but it starts unlike the run's other paths.
        const likely = all.filter(reading => reading.dropped === '' || votesFor(reading) === most)
        const best = likely.reduce((highest, reading) => Math.max(highest, score(reading)), 0)
        return [uri, likely.filter(reading => score(reading) === best).map(reading => reading.path)]
      }),
    )
  }

  /** Some tools percent-encode their paths and some do not. */
  #readings(uri: string): Reading[] {
    if (uri.length > MAX_URI_LENGTH) return []
    const decoded = this.#readingsOf(normalised(unescape(uri)))
    return decoded.length > 0 ? decoded : this.#readingsOf(normalised(uri))
  }

  #readingsOf(written: string): Reading[] {
    const inRoot = written.startsWith(this.#root) ? written.slice(this.#root.length) : ''
    if (this.#paths.has(inRoot)) return [{ path: inRoot, dropped: this.#root, added: '' }]
    const files = this.#filesByEnding(posix.basename(written))
    const ending = endingsOf(written).find(candidate => files.has(candidate)) ?? ''
    const dropped = written.slice(0, -ending.length)
    // A relative path is part of the file's path, or the file's path is part of it.
    const isPossible = (path: string): boolean => isAbsolute(written) || /^(\.\.\/)*$/.test(dropped) || path === ending
    return (files.get(ending) ?? [])
      .filter(isPossible)
      .map(path => ({ path, dropped: dropped.replaceAll('../', ''), added: path.slice(0, -ending.length) }))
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
