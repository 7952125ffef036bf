import { ModelError, type ModelFailure, type ModelReply } from '../domain/model.ts'

const WINDOW_ADVICE = "Raise the server's context length, or set `context-window` to it."

/** The ways in which a conversation can end unfinished. The kind tells the caller whether a smaller task may succeed. */
const UNFINISHED = {
  'turn-limit': ['rejected', 'The model reached its limit of turns before it had finished.'],
  'no-progress': ['rejected', 'The model kept repeating itself and did not finish. Try a stronger model.'],
  'forced-answer': [
    'rejected',
    'The model answered only when told to stop, at its limit of turns or after many look-ups that showed nothing new.',
  ],
  'no-answer': ['rejected', 'The model did not answer in the form asked for. Try a stronger model.'],
  'prompt-cut': ['context-length', `The server read only part of the prompt. ${WINDOW_ADVICE}`],
  'history-cut': ['rejected', `The server dropped part of the conversation as it grew. ${WINDOW_ADVICE}`],
} satisfies Record<string, [ModelFailure, string]>

export type Ending = 'done' | keyof typeof UNFINISHED

export const outputLimitError = ({ truncationReason }: ModelReply): ModelError =>
  new ModelError('output-limit', truncationReason ?? "The model's reply was cut off at its output limit.")

export function endingError(ending: Exclude<Ending, 'done'>): ModelError {
  const [kind, message] = UNFINISHED[ending]
  return new ModelError(kind, message)
}
