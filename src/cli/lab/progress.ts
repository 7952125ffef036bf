import { progressBar } from '../../lab/backtest/render.ts'
import { log } from '../options.ts'

const CLEAR_LINE = '\r\x1b[K'

export interface ProgressBar {
  log: (line: string) => void
  advance: () => void
  stop: () => void
}

/** On a terminal, a bar stays below the log's lines. Elsewhere each step is a plain line. */
export function showProgress(total: number, stream: { isTTY?: boolean; write(text: string): unknown }): ProgressBar {
  let done = 0
  const draw = (text: string): void => {
    if (stream.isTTY) stream.write(CLEAR_LINE + text)
  }
  draw(progressBar(done, total))
  return {
    log(line) {
      draw('')
      log(line)
      draw(progressBar(done, total))
    },
    advance() {
      draw(progressBar(++done, total))
      if (!stream.isTTY) log(`${done} of ${total} done`)
    },
    stop: () => draw(''),
  }
}
