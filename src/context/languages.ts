import { posix } from 'node:path'

/** A family of languages whose files can use each other's names. */
export interface Language {
  extensions: string[]
  /** Where a name can be defined if the file that uses it neither defines nor imports it. */
  reach: 'nowhere' | 'folder' | 'anywhere'
  /** What an import names: a file, a folder, or a file with the folder it is in. */
  imports: 'file' | 'folder' | 'qualified'
  /** Patterns for lines that define the whole word NAME. They must work in both PCRE and JavaScript. */
  definitionPatterns: string[]
}

const raw = String.raw

const JAVA_AND_CSHARP_PATTERNS = [
  raw`\b(?:class|interface|enum|record|struct) NAME\b`,
  raw`^\s*(?:[a-z]+ )*(?:[A-Z][\w.]*|void|int|long|bool|boolean|string|double|float|byte|char|object)(?:<[^=(]*>)?[\[\]?]* NAME(?:<[\w, ]*>)?\(`,
  raw`^\s*(?:public|protected|private|internal|static|const) [^=(]* NAME *(?:[={;]|$)`,
]

const LANGUAGES: Language[] = [
  {
    extensions: ['c', 'cc', 'cpp', 'cxx', 'h', 'hh', 'hpp', 'hxx'],
    reach: 'anywhere',
    imports: 'file',
    definitionPatterns: [
      raw`^(?:\s*# *define|\}|\s*using) NAME\b`,
      raw`\b(?:struct|class|enum|union) (?:\w+ )?NAME *(?:\{|:[^:]|\bfinal|$)`,
      raw`^(?:typedef|static|const|constexpr) [^=]*\bNAME *[;)=\[]`,
      raw`^(?:[A-Za-z_][^=(;]*[ *&:])?NAME *\((?:[^;]*$|[^;{]*\{)`,
      raw`^\s+\w[\w:<> ]*[ *&]NAME\([^;{]*\{`,
    ],
  },
  { extensions: ['cs'], reach: 'anywhere', imports: 'folder', definitionPatterns: JAVA_AND_CSHARP_PATTERNS },
  { extensions: ['java'], reach: 'anywhere', imports: 'qualified', definitionPatterns: JAVA_AND_CSHARP_PATTERNS },
  {
    extensions: ['go'],
    reach: 'folder',
    imports: 'folder',
    definitionPatterns: [
      raw`^(?:func(?: \([^)]*\))?|type|var|const) NAME\b`,
      raw`^\tNAME(?: +[\w.]+)? +(?:=|struct|interface)`,
    ],
  },
  {
    extensions: ['js', 'jsx', 'mjs', 'cjs', 'ts', 'mts', 'cts', 'tsx'],
    reach: 'nowhere',
    imports: 'file',
    definitionPatterns: [
      raw`(?:\b(?:function\*?|class|interface|enum)|^(?:export )?(?:const|let|var|type)) NAME\b`,
      raw`^\s+(?:(?:public|private|protected|static|async|override|get) )*NAME(?:<[^(]*>)?\((?:.*\{)?$`,
      raw`(?:^\s+(?:[a-z]+ )*|exports\.)NAME(?: =|:) (?:async |function|\()`,
    ],
  },
  {
    extensions: ['php'],
    reach: 'anywhere',
    imports: 'file',
    definitionPatterns: [raw`\b(?:function|class|interface|trait|enum|const) &?NAME\b`],
  },
  {
    extensions: ['py', 'pyi'],
    reach: 'nowhere',
    imports: 'file',
    definitionPatterns: [raw`^\s*(?:async def|def|class) NAME\b`, raw`^NAME(?::[^=]+)? ?=`],
  },
  {
    extensions: ['rb', 'rake'],
    reach: 'anywhere',
    imports: 'file',
    definitionPatterns: [raw`^\s*(?:def (?:self\.)?|class |module )NAME(?:[^\w?!]|$)`, raw`^\s*NAME = `],
  },
  {
    extensions: ['rs'],
    reach: 'anywhere',
    imports: 'file',
    definitionPatterns: [raw`\b(?:fn|struct|enum|trait|type|union|const|static|macro_rules!) NAME\b`],
  },
]

export function languageOf(path: string): Language | undefined {
  const extension = posix.extname(path).slice(1)
  return LANGUAGES.find(language => language.extensions.includes(extension))
}

export const globsOf = (languages: Language[]): string[] =>
  [...new Set(languages)].flatMap(language => language.extensions.map(extension => `**/*.${extension}`))

/** A pattern for any of the names. They must have passed `isSearchable`, so only `?` needs escaping. */
export const anyOf = (names: string[]): string => `(${[...new Set(names)].join('|').replaceAll('?', '\\?')})`

/** A pattern for lines that define one of the names, or any name if `names` is absent. */
export const definitionPattern = (language: Language, names?: string[]): string =>
  language.definitionPatterns.map(pattern => pattern.replace('NAME', names ? anyOf(names) : raw`\w+\??`)).join('|')

/** A longer line is not a hand-written definition, and would make the patterns slow. */
const MAX_DEFINITION_LENGTH = 400

/** Returns a function that tells which of the names a line defines, if any. */
export function definitionMatcher(language: Language, names: string[]): (line: string) => string | undefined {
  const pattern = new RegExp(definitionPattern(language, names))
  return line => (line.length > MAX_DEFINITION_LENGTH ? undefined : pattern.exec(line)?.slice(1).find(Boolean))
}
