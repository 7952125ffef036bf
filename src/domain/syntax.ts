import type { LineRange } from './change.ts'

export interface Definition extends LineRange {
  name: string
  kind: 'function' | 'type' | 'value'
  /** The last line of its header: for a function, where the signature ends. */
  headerEndLine: number
  /** The header without its white space, for telling whether two versions differ. */
  signature: string
}

export interface Reference {
  name: string
  line: number
  role: 'call' | 'type' | 'read'
  /** For a member, the names before it: `['a', 'b']` in `a.b.c`. Empty after a call or an index. */
  receiver?: string[] | undefined
}

export interface Outline {
  /** In source order. Nested ones are included, but not a function's variables. */
  definitions: Definition[]
  /** The names that these lines call, construct, read or use as a type, in source order. */
  referencesOn(lines: Set<number>): Reference[]
  /** The anonymous functions that span several lines, in source order. */
  closures: LineRange[]
  imports: LineRange[]
  /** The number of syntax errors. */
  errors: number
}

export interface Syntax {
  /** Undefined for a language without a grammar, and for a file too big or slow to parse. */
  outline(path: string, text: string): Promise<Outline | undefined>
}
