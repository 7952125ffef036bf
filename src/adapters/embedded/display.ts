export interface ProgressBar {
  advance(bytes: number): void
  end(): void
}

/** Shows the user the progress of slow work. */
export interface Display {
  print(line: string): void
  progressBar(label: string, totalBytes: number): ProgressBar
}

const BAR_CELLS = 20
const CLEAR_LINE = '\r\x1b[2K'

interface Stream {
  write(text: string): unknown
  isTTY?: boolean
  columns?: number
}

export const formatBytes = (bytes: number): string =>
  bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`

function createProgressBar(stream: Stream, label: string, total: number): ProgressBar {
  const step = stream.isTTY ? 1 : 20
  let [done, shown] = [0, stream.isTTY ? -1 : 0]
  const advance = (bytes: number): void => {
    done += bytes
    const percent = Math.floor((100 * Math.min(done, total)) / (total || 1) / step) * step
    if (percent === shown) return
    shown = percent
    const bar = '#'.repeat(Math.floor((BAR_CELLS * percent) / 100)).padEnd(BAR_CELLS, '-')
    const line = `${label} [${bar}] ${percent}% of ${formatBytes(total)}`
    // A line that wraps cannot be redrawn.
    stream.write(stream.isTTY ? CLEAR_LINE + line.slice(0, (stream.columns || Infinity) - 1) : `${line}\n`)
  }
  advance(0)
  return { advance, end: () => void stream.write(stream.isTTY ? '\n' : '') }
}

/** A bar that is redrawn in a terminal, and a few plain lines in a log. */
export const displayOn = (stream: Stream, sanitize: (line: string) => string): Display => ({
  print: line => void stream.write(`${sanitize(line)}\n`),
  progressBar: (label, total) => createProgressBar(stream, label, total),
})
