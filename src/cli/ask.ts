import { createInterface } from 'node:readline'

/** Asks until `parse` gives a value for the answer. Undefined after Ctrl-C or Ctrl-D. */
export async function askInTerminal<Value>(
  question: string,
  output: NodeJS.WritableStream,
  parse: (answer: string) => Value | undefined,
): Promise<Value | undefined> {
  const terminal = createInterface({ input: process.stdin, output, prompt: question })
  try {
    terminal.prompt()
    for await (const line of terminal) {
      const value = parse(line.trim())
      if (value !== undefined) return value
      terminal.prompt()
    }
    return undefined
  } finally {
    terminal.close()
  }
}
