import type { Tool } from '../../agent/tool.ts'
import { codeSearch } from './code-search.ts'
import { fileFind } from './file-find.ts'
import { fileReadBefore } from './file-read-before.ts'
import { fileReadDiff } from './file-read-diff.ts'
import { fileRead } from './file-read.ts'
import { findDefinition } from './find-definition.ts'
import { findUses } from './find-uses.ts'
import { lineHistory } from './line-history.ts'
import type { LookupTool, ToolContext } from './shared.ts'

/** The look-up tools of OpenCodeReview as published. */
export const PAPER_TOOLS: LookupTool[] = [fileRead, fileFind, codeSearch, fileReadDiff]
export const STANDARD_TOOLS: LookupTool[] = [...PAPER_TOOLS, findDefinition, findUses]
export const ALL_TOOLS: LookupTool[] = [...STANDARD_TOOLS, fileReadBefore, lineHistory]

/** The tools with which a model reads the repository. They add each file that they show to `readPaths`. */
export const lookupTools = (context: ToolContext, readPaths = new Set<string>(), list = ALL_TOOLS): Tool[] =>
  list.map(build => build(context, readPaths))
