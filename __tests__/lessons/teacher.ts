import { prompt } from '../../src/agent/prompt.ts'
import { bugIn, rewordingReviewer } from '../pull-request/rewording-reviewer.ts'
import type { PullRequest } from '../support/github/pull-request.ts'
import type { Thread } from '../support/github/records.ts'
import type { Answer, SeenRequest } from '../support/model-server.ts'

export const DRAFT = { rule: 'Do not report unawaited audit calls.', name: 'Unawaited audit', paths: ['src/api/**'] }

const json = (value: object): Answer => ({ text: JSON.stringify(value) })
const isFrom = ({ system }: SeenRequest, name: string) =>
  system.startsWith(prompt(`replies/${name}`, { fields: '' }).slice(0, 60))

/** A model for which a reason with "always" is general, and the lesson covers the bugs named `audit...`. */
export function teachable(request: SeenRequest): Answer {
  const { system, prompt: question } = request
  if (isFrom(request, 'remember')) return json(DRAFT)
  if (isFrom(request, 'refusal'))
    return json({ refusal: true, ...(system.includes('`rule`') && question.includes('always') ? DRAFT : {}) })
  if (isFrom(request, 'covered')) {
    const rows = question.split('\n').filter(row => /^\d/.test(row) && bugIn(row)?.startsWith('audit'))
    return json({ covered: rows.map(row => parseInt(row)) })
  }
  const obeys = system.includes(DRAFT.rule)
  return rewordingReviewer(obeys ? { ...request, prompt: question.replace(/BUG audit/g, '') } : request)
}

/** Writes a comment, and returns it as what starts a run. */
export function say(pull: PullRequest, login: string, body: string, thread?: Thread) {
  const { id } = (thread ? pull.replyTo(thread, login, body) : pull.comment(login, body)).comment
  return { trigger: { id, body, author: { login, isBot: false }, threadStartId: thread?.comments[0]!.id } }
}

export const repliesOn = (pull: PullRequest) =>
  [...pull.threads.flatMap(thread => thread.comments), ...pull.comments]
    .filter(({ body }) => body.startsWith('<!-- plumbline:reply'))
    .map(({ body }) => body.replace(/^<!--.*\n/gm, ''))

/** What the link in a reply would have the forge commit. */
export function linkedFile(reply: string) {
  const { pathname, searchParams } = new URL(/\[(?:commit it|create the file)\]\((http\S+)\)/.exec(reply)![1]!)
  const [path, text] = pathname.includes('/-/new/') ? ['file_name', 'content'] : ['filename', 'value']
  return { page: pathname, path: searchParams.get(path)!, text: searchParams.get(text)! }
}
