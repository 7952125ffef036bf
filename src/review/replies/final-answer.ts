// Decides whether a reply ends a review. The findings in the reply are read separately, in extraction.ts.
import { exactJson, findJson, readJson, withoutFence } from '../../agent/json.ts'
import { isRecord } from '../../domain/collections.ts'
import { looksLikeClaim } from './claims.ts'

export interface FinalAnswer {
  summary: string
  /** The reply has other text around the JSON. */
  hasProse: boolean
}

const decodeIfText = (value: unknown): unknown => (typeof value === 'string' ? exactJson(value) : value)

/** The arguments of a `task_done` call that was written out as text, or else the value itself. */
const unwrapWrittenCall = (value: unknown): unknown =>
  isRecord(value) && value.name === 'task_done' ? decodeIfText(value.arguments ?? value.parameters) : value

/** Whether the value is a finding, or a list of one or more findings. */
const holdsFindings = (value: unknown): boolean =>
  Array.isArray(value)
    ? value.length > 0 && value.every(item => looksLikeClaim(item, true))
    : looksLikeClaim(value, true)

/** Reads an object in the form that was asked for. An object with another key, such as `error`, is no answer. */
function readAnswerObject(value: unknown): { summary: string; isEmpty: boolean } | undefined {
  const body = unwrapWrittenCall(value)
  if (!isRecord(body)) return undefined
  const { findings, summary, ...others } = body
  const list = decodeIfText(findings)
  if (typeof (summary ?? '') !== 'string') return undefined
  if (Object.values(others).some(Boolean) || !(Array.isArray(list) || holdsFindings(list))) return undefined
  return { summary: typeof summary === 'string' ? summary : '', isEmpty: Array.isArray(list) && list.length === 0 }
}

/**
 * An answer of "no findings" must be valid JSON and stand alone, since text beside it may describe a bug and a repair
 * may drop one. An answer that lists findings may have small syntax errors and text around it.
 */
export function readFinalAnswer(text: string): FinalAnswer | undefined {
  const exact = readAnswerObject(exactJson(withoutFence(text)))
  if (exact) return { summary: exact.summary, hasProse: false }
  if (holdsFindings(unwrapWrittenCall(readJson(text)))) return { summary: '', hasProse: false }
  const { values, broken } = findJson(text)
  const [answer, ...others] = values.flatMap(value => readAnswerObject(value) ?? [])
  if (!answer || answer.isEmpty || others.length > 0 || broken.length > 0) return undefined
  return { summary: answer.summary, hasProse: readJson(text) === undefined }
}
