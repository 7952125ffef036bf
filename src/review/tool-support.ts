import type { Model } from '../domain/model.ts'

/** Learns during a run whether the model can call tools. */
export class ToolSupport {
  #hasCalled = false
  #hasFailed = false

  /** One call outweighs any failure, so a bundle that is answered in prose does not cost the others their tools. */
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
