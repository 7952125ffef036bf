import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import v8 from 'node:v8'
import { brotliDecompressSync } from 'node:zlib'
import { LRUCache } from 'lru-cache'
import type * as TreeSitter from 'web-tree-sitter'
import { VENDOR_FOLDER } from '../../assets.ts'
import { getOrCreate } from '../../domain/collections.ts'
import type { Outline, Syntax } from '../../domain/syntax.ts'
import { readStructure } from './definitions.ts'
import { type Grammar, grammarOf } from './grammars.ts'
import { NODE_TYPES } from './node-types.ts'
import { createReferenceReader } from './references.ts'

const MAX_TEXT_LENGTH = 1_000_000
/** The parser reports progress every hundred steps. A limit on reports, unlike a time limit, is deterministic. */
const MAX_PROGRESS_REPORTS = 6000
/** The length of all texts whose outlines are kept. */
const MAX_CACHED_LENGTH = 4_000_000

const vendored = (name: string): string => [VENDOR_FOLDER, name].join(path.sep)

async function loadRuntime(): Promise<typeof TreeSitter> {
  // Optimising the grammars' huge functions costs seconds and gigabytes, far more than it saves.
  v8.setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering')
  const url = pathToFileURL(vendored('web-tree-sitter.mjs')).href
  const loaded = (await import(/* webpackIgnore: true */ url)) as typeof TreeSitter
  await loaded.Parser.init()
  return loaded
}

// WebAssembly modules are never unloaded, so the whole process shares them.
let runtime: Promise<typeof TreeSitter> | undefined
const languages = new Map<Grammar, Promise<TreeSitter.Language>>()

function countErrors(root: TreeSitter.Node): number {
  let errors = 0
  const pending = root.hasError ? [root] : []
  for (let node = pending.pop(); node; node = pending.pop()) {
    const broken = node.children.filter(child => child.hasError)
    if (node.isError || broken.length === 0) errors++
    for (const child of broken) pending.push(child)
  }
  return errors
}

function parse(parser: TreeSitter.Parser, grammar: Grammar, text: string): Outline | undefined {
  let reports = 0
  const tree = parser.parse(text, null, { progressCallback: () => ++reports > MAX_PROGRESS_REPORTS })
  if (!tree) return undefined
  try {
    const root = tree.rootNode
    const { nameOffsets, ...structure } = readStructure(root, text, NODE_TYPES[grammar])
    return {
      ...structure,
      referencesOn: createReferenceReader(root, text, grammar, nameOffsets),
      errors: countErrors(root),
    }
  } finally {
    tree.delete()
  }
}

export function createSyntax(): Syntax {
  const cache = new LRUCache<string, { outline: Outline | undefined }>({ maxSize: MAX_CACHED_LENGTH })

  return {
    async outline(file, text) {
      const grammar = grammarOf(file)
      if (!grammar || text.length > MAX_TEXT_LENGTH) return undefined
      const treeSitter = await (runtime ??= loadRuntime())
      const language = await getOrCreate(languages, grammar, () =>
        treeSitter.Language.load(brotliDecompressSync(readFileSync(vendored(`${grammar}.wasm.br`)))),
      )

      const key = grammar + createHash('sha256').update(text).digest('hex')
      const known = cache.get(key)
      if (known) return known.outline
      const parser = new treeSitter.Parser()
      try {
        const outline = parse(parser.setLanguage(language), grammar, text)
        cache.set(key, { outline }, { size: text.length + 1 })
        return outline
      } finally {
        parser.delete()
      }
    },
  }
}
