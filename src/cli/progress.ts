import yoctoSpinner from 'yocto-spinner'
import type { Progress } from '../app/review-bundles.ts'
import { progressLine } from '../shell/wiring.ts'
import { log } from './options.ts'

interface ProgressDisplay {
  onProgress: (progress: Progress) => void
  onRetry: (line: string) => void
  stop: () => void
}

/** Shows progress as a spinner in a terminal, and as plain lines in a log. */
export function progressDisplay(): ProgressDisplay {
  const spinner = process.stderr.isTTY ? yoctoSpinner({ text: 'Reviewing', handleSignals: false }).start() : undefined
  return {
    onProgress(progress: Progress) {
      if (spinner) spinner.text = progressLine(progress)
      else if (progress.done > 0) console.error(progressLine(progress))
    },
    onRetry(line: string) {
      spinner?.clear()
      log(line)
    },
    stop: () => spinner?.stop(),
  }
}
