import { ModelError, type ModelReply } from './model.ts'

/** A failed call that the provider may still bill, such as one that timed out or gave an empty answer. */
export class BilledError extends ModelError {
  /** Absent when the server did not get to say. */
  readonly usage: ModelReply['usage']

  constructor({ kind, message, retryAfterMs }: ModelError, usage?: ModelReply['usage']) {
    super(kind, message, retryAfterMs)
    this.usage = usage
  }
}
