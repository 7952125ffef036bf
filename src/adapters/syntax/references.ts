import type { Node } from 'web-tree-sitter'
import type { Outline, Reference } from '../../domain/syntax.ts'
import type { Grammar } from './grammars.ts'
import { IDENTIFIERS } from './node-types.ts'

const ROWS_AT_ONCE = 500
const MAX_RECEIVER_LENGTH = 4
/** Arguments, perhaps after a macro's `!` or simple type arguments. */
const ARGUMENTS = /(?:!|\?\.|(?:::)?<[\w ,.[\]]{1,80}>)? ?\(/y
const WORD_CHARACTER = /\w/

/** Where the member operator that ends at `end` starts. A dot joins strings in PHP, and two make a range or a spread. */
function operatorStart(text: string, end: number, grammar: Grammar): number | undefined {
  if (text.endsWith('::', end) || text.endsWith('->', end) || text.endsWith('?.', end)) return end - 2
  return grammar !== 'php' && text[end - 1] === '.' && text[end - 2] !== '.' ? end - 1 : undefined
}

function receiverBefore(text: string, offset: number, grammar: Grammar): string[] | undefined {
  let end = operatorStart(text, offset, grammar)
  if (end === undefined) return undefined
  const names: string[] = []
  while (end !== undefined && names.length < MAX_RECEIVER_LENGTH) {
    let start = end
    while (WORD_CHARACTER.test(text[start - 1] ?? '')) start--
    if (start === end) return []
    names.unshift(text.slice(start, end))
    end = operatorStart(text, start, grammar)
  }
  return names
}

/** Stores four numbers per identifier: start, end, line, and 1 for a type. Packing keeps cached outlines small. */
function packIdentifiers(root: Node, declared: Set<number>): Uint32Array {
  const packed: number[] = []
  // Rows are read in batches, so that the nodes of a large file are never all in memory.
  for (let row = root.startPosition.row; row <= root.endPosition.row; row += ROWS_AT_ONCE) {
    const nodes = root.descendantsOfType(IDENTIFIERS, { row, column: 0 }, { row: row + ROWS_AT_ONCE, column: 0 })
    for (const node of nodes) {
      const { startIndex, endIndex } = node
      if (declared.has(startIndex) || startIndex === endIndex) continue
      packed.push(startIndex, endIndex, node.startPosition.row + 1, Number(node.type === 'type_identifier'))
    }
  }
  return Uint32Array.from(packed)
}

/** The syntax tree separates identifiers from strings and comments. The text around each one then gives its role. */
export function createReferenceReader(
  root: Node,
  text: string,
  grammar: Grammar,
  declared: Set<number>,
): Outline['referencesOn'] {
  const packed = packIdentifiers(root, declared)
  return lines => {
    const references: Reference[] = []
    for (let index = 0; index < packed.length; index += 4) {
      if (!lines.has(packed[index + 2] ?? 0)) continue
      const [start = 0, end = 0, line = 0, isType] = packed.subarray(index, index + 4)
      if (grammar === 'php' && text[start - 1] === '$') continue
      const name = text.slice(start, end)
      const receiver = receiverBefore(text, start, grammar)
      ARGUMENTS.lastIndex = end
      const isCall = ARGUMENTS.test(text) || (grammar === 'ruby' && receiver !== undefined && /^[a-z]/.test(name))
      references.push({ name, line, role: isCall ? 'call' : isType ? 'type' : 'read', receiver })
    }
    return references
  }
}
