import type { AgentModel } from '../agent/loop.ts'
import type { ContextSources } from '../context/sources.ts'
import type { ChangedFile } from '../domain/change.ts'
import type { Memory } from '../domain/example.ts'
import type { Model } from '../domain/model.ts'
import type { HistoryReader } from '../domain/repository.ts'

/** What every step of a review works with. Secrets are already masked in all the text that it gives. */
export interface ReviewContext extends ContextSources, AgentModel {
  /** The change's files by path. */
  files: Map<string, ChangedFile>
  /** For each changed file that is not under review, the reason. */
  skipped: Map<string, string>
  /** Gives a changed file with its hunks, even a skipped one. A withheld file gives undefined. */
  diffOf(path: string): Promise<ChangedFile | undefined>
  /** A file is withheld when it is excluded or may hold secrets. No part of it may reach a model. */
  isWithheld(path: string): boolean
  history: HistoryReader
  memory: Memory
  language: string
  toolSupport: ToolSupport
  /** Adds a note to the report, about how the review ran. Each text is shown once. */
  note(text: string): void
}

/** Learns during a run whether the model can call tools. */
export class ToolSupport {
  #hasCalled = false
  #hasFailed = false

  /** Once the model has called a tool, tools stay on for the run, even if it answers another bundle in prose. */
  get isAvailable(): boolean {
    return this.#hasCalled || !this.#hasFailed
  }

  /** Records a conversation in which the model refused or ignored its tools. */
  recordFailure(): void {
    this.#hasFailed = true
  }

  /** Wraps a model so that its tool calls are noticed. */
  watch(model: Model): Model {
    return {
      complete: async (request, signal) => {
        const reply = await model.complete(request, signal)
        this.#hasCalled ||= reply.message.toolCalls.length > 0
        return reply
      },
    }
  }
}
