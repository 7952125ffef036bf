import { z } from 'zod'
import { type Measurer, measuresSchema } from '../../domain/measures.ts'
import { failureLine, type PythonTools } from './environment.ts'

export function pythonMeasurer(tools: PythonTools, script: string): Measurer {
  const python = tools.program('python')
  return async groups => {
    const { ok, stdout, stderr } = await python([script], { input: JSON.stringify(groups) })
    if (!ok)
      throw new Error(
        `The measures failed (${failureLine(stderr)}). The answers are kept, so fix that and run this again.`,
      )
    return z
      .array(measuresSchema)
      .length(groups.length)
      .parse(JSON.parse(stdout.trim().split('\n').at(-1) ?? ''))
  }
}
