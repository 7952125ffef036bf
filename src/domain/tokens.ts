import { estimateTokenCount } from 'tokenx'

/** Real token counts exceed the estimate by at most this factor, except for unusual text. */
export const ESTIMATE_MARGIN = 1.2

/** The lower bound covers long unbroken runs of characters, which the library underestimates. */
export const estimateTokens = (text: string): number => Math.max(estimateTokenCount(text), Math.ceil(text.length / 5))
