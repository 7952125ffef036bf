/** Matches a JSON string, with the following colon if it is a key, or a bracket. */
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}[\]]/g
const SHOWN_KEYS = ['"source"', '"cell_type"']

export const isNotebook = (path: string): boolean => /\.ipynb$/i.test(path)

/** Whether `notebookSource` blanked this line. A cell's own empty line is written `"\n"`, so it is never blank. */
export const isHiddenLine = (path: string, text: string): boolean => text === '' && isNotebook(path)

function hasCells(text: string): boolean {
  try {
    return Array.isArray((JSON.parse(text) as { cells?: unknown }).cells)
  } catch {
    return false
  }
}

/** Yields the offsets of each cell's type and source, in order. `JSON.parse` gives no positions. */
function* shownSpans(text: string): Generator<{ start: number; end: number }, undefined> {
  /** For each open bracket, the key last seen inside it. */
  const keys: string[] = []
  for (const { 0: token, 1: string, 2: colon, index } of text.matchAll(TOKEN)) {
    if (string === undefined && '{['.includes(token)) keys.push('')
    else if (string === undefined) keys.pop()
    else if (colon) keys[keys.length - 1] = string
    const isValue = string !== undefined && !colon
    if (isValue && keys[0] === '"cells"' && SHOWN_KEYS.includes(keys[2] ?? ''))
      yield { start: index, end: index + token.length }
  }
}

/**
 * A Jupyter notebook without its outputs and metadata. Every line keeps its number, so a comment lands on the real
 * file. Text that is not a valid notebook comes back whole.
 */
export function notebookSource(text: string): string {
  if (!hasCells(text)) return text
  const spans = shownSpans(text)
  let [span, start] = [spans.next().value, 0]
  return text
    .split('\n')
    .map(line => {
      const values: string[] = []
      start += line.length + 1
      for (; span && span.start < start; span = spans.next().value) values.push(text.slice(span.start, span.end))
      // Some tools write a cell, or the whole notebook, on one line.
      const isAlone =
        values.length === 1 && /^("\w+":)?[[\],]*$/.test(line.replace(values[0] ?? '', '').replace(/\s/g, ''))
      return isAlone ? line : values.join(',')
    })
    .join('\n')
}
