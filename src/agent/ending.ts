import { ModelError, type ModelReply } from '../domain/model.ts'

const WINDOW_ADVICE = "Raise the server's context length, or set `context-window` to it."

/** The ways in which a conversation can end unfinished. */
const UNFINISHED = {
  'turn-limit': 'The model reached its limit of turns before it had finished.',
  'no-progress': 'The model kept repeating itself and did not finish. Try a stronger model.',
  'forced-answer':
    'The model answered only when told to stop, at its limit of turns or after many look-ups that showed nothing new.',
  'no-answer': 'The model did not answer in the form asked for. Try a stronger model.',
  'prompt-cut': `The server read only part of the prompt. ${WINDOW_ADVICE}`,
  'history-cut': `The server dropped part of the conversation as it grew. ${WINDOW_ADVICE}`,
}

export type Ending = 'done' | keyof typeof UNFINISHED

export const outputLimitError = ({ truncationReason }: ModelReply): ModelError =>
  new ModelError('output-limit', truncationReason ?? "The model's reply was cut off at its output limit.")

/** The error's kind tells the caller whether a smaller task may succeed. */
export const endingError = (ending: Exclude<Ending, 'done'>): ModelError =>
  new ModelError(ending === 'prompt-cut' ? 'context-length' : 'rejected', UNFINISHED[ending])
