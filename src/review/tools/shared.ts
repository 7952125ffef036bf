// What all look-up tools share: their type, and the limits on their results.
import type { Tool } from '../../agent/tool.ts'
import type { ReviewContext } from '../review-context.ts'

export type ToolContext = Pick<ReviewContext, 'head' | 'diffOf' | 'contextWindow'>

/** Builds a tool for one conversation. The tool adds each file that it shows to `readPaths`. */
export type LookupTool = (context: ToolContext, readPaths: Set<string>) => Tool

export const MAX_READ_LINES = 500

// A model with a small window gets shorter results.
export const maxReadBytes = ({ contextWindow }: ToolContext): number => Math.min(24_000, contextWindow / 2)
export const maxListBytes = ({ contextWindow }: ToolContext): number => Math.min(8000, contextWindow / 4)

/** Joins as many lines as fit. If some are left out, `onCut` tells the model how to get them. */
export function capped(lines: string[], maxLines: number, maxBytes: number, onCut: (shown: number) => string): string {
  let [shown, bytes] = [0, 0]
  for (const line of lines.slice(0, maxLines)) {
    bytes += Buffer.byteLength(line) + 1
    if (bytes > maxBytes && shown > 0) break
    shown++
  }
  return [...lines.slice(0, shown), ...(shown < lines.length ? [`[Cut: ${onCut(shown)}]`] : [])].join('\n')
}
