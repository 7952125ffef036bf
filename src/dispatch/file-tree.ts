const trees = new WeakMap<string[], FileTree>()

/** An index of one commit's folders, for checking which files a folder contains. */
export class FileTree {
  readonly #paths: string[]
  #folders: Map<string, Set<string>> | undefined

  private constructor(paths: string[]) {
    this.#paths = paths
  }

  /** A snapshot always returns the same array, so each commit is indexed only once. */
  static of(paths: string[]): FileTree {
    const tree = trees.get(paths) ?? new FileTree(paths)
    trees.set(paths, tree)
    return tree
  }

  /** Names are in lower case. `folder` ends with a slash, or is empty for the root. */
  holds(folder: string, names: string[]): boolean {
    const entries = (this.#folders ??= this.#index()).get(folder)
    return names.some(name => entries?.has(name))
  }

  #index(): Map<string, Set<string>> {
    const folders = new Map<string, Set<string>>()
    for (const path of this.#paths) {
      let folder = ''
      for (const step of path.toLowerCase().split('/')) {
        folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(step))
        folder += `${step}/`
      }
    }
    return folders
  }
}
