import type { Tool } from '../../agent/tool.ts'
import { codeSearch } from './code-search.ts'
import { fileFind } from './file-find.ts'
import { fileReadDiff } from './file-read-diff.ts'
import { fileRead } from './file-read.ts'
import type { LookupTool, ToolContext } from './shared.ts'

const LOOKUP_TOOLS: LookupTool[] = [fileRead, fileFind, codeSearch, fileReadDiff]

/** The tools with which a model reads the repository. They add each file that they show to `readPaths`. */
export const lookupTools = (context: ToolContext, readPaths = new Set<string>()): Tool[] =>
  LOOKUP_TOOLS.map(build => build(context, readPaths))
