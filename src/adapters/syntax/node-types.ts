import type { Grammar } from './grammars.ts'

/** A grammar's node types for each role in an outline. A `value` that holds a function counts as a function. */
export type NodeTypes = Record<'function' | 'type' | 'value' | 'closure' | 'import', string> & { binding?: string }

const C: NodeTypes = {
  function: 'function_definition preproc_function_def',
  type: 'struct_specifier union_specifier enum_specifier class_specifier type_definition alias_declaration',
  value: 'declaration preproc_def',
  binding: 'field_declaration',
  closure: 'lambda_expression',
  import: 'preproc_include',
}

const JAVASCRIPT: NodeTypes = {
  function: `function_declaration generator_function_declaration function_signature method_definition
    method_signature abstract_method_signature`,
  type: 'class_declaration abstract_class_declaration interface_declaration enum_declaration type_alias_declaration',
  value: 'variable_declarator field_definition public_field_definition',
  binding: 'pair assignment_expression',
  closure: 'arrow_function function_expression generator_function',
  import: 'import_statement',
}

/** A `binding` is a definition only when it holds a function. */
export const NODE_TYPES: Record<Grammar, NodeTypes> = {
  c: C,
  cpp: C,
  javascript: JAVASCRIPT,
  typescript: JAVASCRIPT,
  tsx: JAVASCRIPT,
  c_sharp: {
    function: 'method_declaration constructor_declaration local_function_statement delegate_declaration',
    type: 'class_declaration struct_declaration interface_declaration enum_declaration record_declaration',
    value: 'variable_declarator property_declaration',
    closure: 'lambda_expression anonymous_method_expression accessor_declaration operator_declaration',
    import: 'using_directive',
  },
  go: {
    function: 'function_declaration method_declaration method_elem',
    type: 'type_spec type_alias',
    value: 'const_spec var_spec',
    closure: 'func_literal',
    import: 'import_spec',
  },
  java: {
    function: 'method_declaration constructor_declaration compact_constructor_declaration',
    type: 'class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration',
    value: 'variable_declarator',
    closure: 'lambda_expression static_initializer',
    import: 'import_declaration',
  },
  php: {
    function: 'function_definition method_declaration',
    type: 'class_declaration interface_declaration trait_declaration enum_declaration',
    value: 'const_element property_element',
    closure: 'anonymous_function arrow_function',
    import: 'namespace_use_declaration',
  },
  python: {
    function: 'function_definition',
    type: 'class_definition type_alias_statement',
    value: 'assignment',
    closure: 'lambda',
    import: 'import_statement import_from_statement',
  },
  ruby: {
    function: 'method singleton_method',
    type: 'class module',
    value: 'assignment',
    closure: 'do_block lambda',
    import: '',
  },
  rust: {
    function: 'function_item function_signature_item macro_definition',
    type: 'struct_item enum_item union_item trait_item type_item impl_item',
    value: 'const_item static_item',
    closure: 'closure_expression',
    import: 'use_declaration',
  },
}

export const IDENTIFIERS = [
  'identifier',
  'type_identifier',
  'field_identifier',
  'property_identifier',
  'private_property_identifier',
  'shorthand_property_identifier',
  'constant',
  'name',
]
