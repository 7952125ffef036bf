import type { Node } from 'web-tree-sitter'
import type { LineRange } from '../../domain/change.ts'
import type { Definition, Outline } from '../../domain/syntax.ts'
import { IDENTIFIERS, type NodeTypes } from './node-types.ts'

const MAX_SIGNATURE_LENGTH = 1000
const NAME_FIELDS = ['name', 'declarator', 'left', 'key', 'property']
/** Nodes that hold a name without a field for it. */
const NAME_WRAPPER = /^(?:reference_declarator|parenthesized_declarator|const_element|variable_name|type)$/
const REQUIRE = /^require\(/

type NodeRole = keyof NodeTypes

function field(node: Node, names: string[]): Node | undefined {
  for (const name of names) {
    const child = node.childForFieldName(name)
    if (child) return child
  }
  return undefined
}

/** A preprocessor directive includes its line feed, so it ends at column 0 of a line that is not part of it. */
function rangeOf(node: Node): LineRange {
  const startLine = node.startPosition.row + 1
  const { row, column } = node.endPosition
  return { startLine, endLine: Math.max(startLine, column === 0 ? row : row + 1) }
}

/** Finds a node's name. C nests the name in declarators, and one of them may mark it as a function. */
function nameOf(node: Node): { name: Node; callable: boolean } | undefined {
  let callable = false
  for (let inner: Node | undefined = node; inner;) {
    const type: string = inner.type
    if (IDENTIFIERS.includes(type) || type === 'destructor_name' || type === 'operator_name') {
      return { name: inner, callable }
    }
    callable ||= type === 'function_declarator'
    inner = NAME_WRAPPER.test(type) ? (inner.firstNamedChild ?? undefined) : field(inner, NAME_FIELDS)
  }
  return undefined
}

/** The last node before the body, or the whole of a function that has none. */
function headerEnd(node: Node, kind: Definition['kind']): Node | undefined {
  const body = node.childForFieldName('body')
  if (body) return node.children.findLast(child => child.endIndex <= body.startIndex && !child.isExtra)
  if (kind !== 'function') return undefined
  if (node.type === 'macro_definition') return field(node, ['name'])
  return /^(?:preproc_function_def|method|singleton_method)$/.test(node.type)
    ? field(node, ['parameters', 'name'])
    : node
}

function toDefinition(node: Node, name: Node, kind: Definition['kind'], holder: Node, text: string): Definition {
  const last = headerEnd(holder, kind) ?? name
  // The signature starts on the line of the name, which leaves out annotations above it.
  const start = Math.max(node.startIndex, name.startIndex - name.startPosition.column)
  const header = text.slice(start, Math.min(last.endIndex, start + MAX_SIGNATURE_LENGTH))
  const signature = header.replace(/\s+/g, '').replaceAll(',)', ')')
  return { name: name.text, kind, ...rangeOf(node), headerEndLine: rangeOf(last).endLine, signature }
}

interface Structure extends Pick<Outline, 'definitions' | 'closures' | 'imports'> {
  /** Where the definitions' own names start. */
  nameOffsets: Set<number>
}

export function readStructure(root: Node, text: string, types: NodeTypes): Structure {
  const roles = new Map<string, NodeRole>()
  for (const role of Object.keys(types) as NodeRole[]) {
    for (const type of types[role]?.match(/\w+/g) ?? []) roles.set(type, role)
  }
  const found: Structure = { definitions: [], closures: [], imports: [], nameOffsets: new Set() }
  const namedClosures = new Set<number>()
  // Nodes come in source order, so whatever starts before this offset is inside a function.
  let functionEnd = 0

  for (const node of root.descendantsOfType([...roles.keys()])) {
    const type = node.type
    const role = roles.get(type)
    if (!role || !node.isNamed || namedClosures.has(node.id)) continue
    const canHoldFunction = role === 'value' || role === 'binding'
    const value = canHoldFunction ? field(node, ['value', 'right']) : undefined

    if (role === 'import' || (value && REQUIRE.test(text.slice(value.startIndex, value.startIndex + 8)))) {
      found.imports.push(rangeOf(node))
    } else if (role === 'closure') {
      const range = rangeOf(node)
      if (range.endLine > range.startLine) found.closures.push(range)
      functionEnd = Math.max(functionEnd, node.endIndex)
    } else if (type === 'impl_item') {
      const name = field(node, ['type'])
      if (name) found.definitions.push({ ...toDefinition(node, name, 'type', node, text), name: `impl ${name.text}` })
    } else {
      const closure = value && roles.get(value.type) === 'closure' ? value : undefined
      const isLocal = canHoldFunction && node.startIndex < functionEnd
      // Without a body, `struct point` only mentions the type.
      if ((isLocal && !closure) || (type.endsWith('_specifier') && !field(node, ['body']))) continue
      const named = nameOf(node)
      if (!named) continue
      const isFunction = closure !== undefined || (canHoldFunction && named.callable)
      if (role === 'binding' && !isFunction) continue
      const kind = isFunction || role === 'binding' ? 'function' : role
      if (closure) namedClosures.add(closure.id)
      if (kind === 'function') functionEnd = Math.max(functionEnd, node.endIndex)
      found.nameOffsets.add(named.name.startIndex)
      found.definitions.push(toDefinition(node, named.name, kind, closure ?? node, text))
    }
  }
  return found
}
