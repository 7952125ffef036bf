import { sliceByTokens } from 'tokenx'
import { type Message, type Model, ModelError, type ModelReply, type UserMessage } from '../domain/model.ts'
import { withoutThinking } from './json.ts'
import { paragraphs, prompt, section } from './prompt.ts'
import { messageText, messageTokens } from './token-count.ts'

const BACKGROUND_SUMMARY_SHARE = 0.6
const FORCED_SUMMARY_SHARE = 0.8
/** These shares of the window limit the text to summarise, the summary, and the turns that came after it. */
const SOURCE_SHARE = 0.5
const NOTES_SHARE = 0.08
const RECENT_SHARE = 0.1

const formatMessages = (messages: Message[]): string =>
  messages.map(message => `[${message.role}]\n${messageText(message)}`).join('\n\n')

/**
 * A conversation that is kept within the context window. Compression restarts it from the task and a summary, because
 * some providers reject their own earlier reasoning once any message before it has changed.
 */
export class Transcript {
  messages: Message[]
  readonly #model: Model
  readonly #task: UserMessage
  readonly #window: number
  #notes = ''
  /** The latest instruction to the model, such as to finish. Compression repeats it, so that it is not lost. */
  #reminder = ''
  #background: { messageCount: number; summary: Promise<string>; ready: boolean } | undefined

  constructor(model: Model, task: UserMessage, window: number) {
    this.#model = model
    this.#task = task
    this.#window = window
    this.messages = [task]
  }

  /** The reminder is appended to the last tool result, since Mistral refuses a user message after a tool result. */
  addTurn(reply: ModelReply['message'], toolResults: { text: string }[], reminder: string): void {
    const results = reply.toolCalls.map(({ id }, i): Message => ({
      role: 'tool',
      callId: id,
      text: toolResults[i]?.text ?? '',
    }))
    const last = results.at(-1) ?? { role: 'user', text: '' }
    this.messages.push(reply, ...results.slice(0, -1), { ...last, text: paragraphs(last.text, reminder) })
    this.#reminder = reminder
  }

  /** Call before each request, with the tokens that its system prompt and tools take. */
  async makeRoom(fixedTokens: number): Promise<void> {
    const shareOf = (messages: Message[]): number =>
      messages.reduce((sum, each) => sum + messageTokens(each), 0) / this.#window
    // Compression gains nothing while the turns so far are shorter than their summary is allowed to be.
    if (shareOf(this.messages.slice(1)) <= NOTES_SHARE) return
    const share = fixedTokens / this.#window + shareOf(this.messages)
    if (share >= FORCED_SUMMARY_SHARE || this.#background?.ready) await this.compress()
    else if (share >= BACKGROUND_SUMMARY_SHARE) this.#startSummary()
  }

  /** Replaces the turns so far with a summary. Returns false if there are no turns yet. */
  async compress(): Promise<boolean> {
    if (this.messages.length === 1) return false
    const { messageCount, summary } = this.#startSummary()
    const recent = formatMessages(this.messages.slice(messageCount))
    this.#notes = paragraphs(this.#cutMiddle(await summary, NOTES_SHARE), this.#cutMiddle(recent, RECENT_SHARE))
    const text = paragraphs(this.#task.text, section('your_work_so_far', this.#notes), this.#reminder)
    this.messages = [{ ...this.#task, text }]
    this.#background = undefined
    return true
  }

  /** Waits for a summary that is no longer needed, so that what it cost is counted. */
  async waitForSummary(): Promise<void> {
    await this.#background?.summary.catch(() => undefined)
  }

  #startSummary(): { messageCount: number; summary: Promise<string> } {
    if (this.#background) return this.#background
    const work = paragraphs(this.#notes, formatMessages(this.messages.slice(1)))
    const background = { messageCount: this.messages.length, summary: this.#summarise(work), ready: false }
    background.summary.then(
      () => (background.ready = true),
      () => undefined,
    )
    return (this.#background = background)
  }

  async #summarise(work: string): Promise<string> {
    const text = section('transcript', this.#cutMiddle(work, SOURCE_SHARE))
    try {
      const reply = await this.#model.complete({
        system: prompt('compress'),
        messages: [{ role: 'user', text }],
        tools: [],
      })
      return (!reply.truncated && !reply.promptCut && withoutThinking(reply.message.text)) || work
    } catch (error) {
      if (error instanceof ModelError && error.kind !== 'stopped' && error.kind !== 'setup') return work
      throw error
    }
  }

  /** Keeps the start and the end, which hold the oldest notes and the newest results. */
  #cutMiddle(text: string, share: number): string {
    const half = Math.floor((this.#window * share) / 2)
    const [start, end] = [sliceByTokens(text, 0, half), sliceByTokens(text, -half)]
    return start.length + end.length >= text.length ? text : `${start}\n[cut]\n${end}`
  }
}
