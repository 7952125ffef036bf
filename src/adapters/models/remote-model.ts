import { ZodError } from 'zod'
import {
  BilledError,
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
  type Protocol,
} from '../../domain/model.ts'
import { anthropic } from './anthropic.ts'
import { chat } from './chat.ts'
import { ApiError, type Codec, type RequestParameters } from './codec.ts'
import {
  diagnose,
  diagnoseConnection,
  errorText,
  loginAdvice,
  retryAfterMs,
  statusOf,
  type Diagnosis,
} from './diagnose.ts'
import type { Endpoint } from './endpoint.ts'
import { Negotiation, type Adjustment } from './negotiation.ts'
import type { ModelOptions } from './options.ts'
import { truncationReason } from './output-limit.ts'
import { createRedactor, redactUrl } from './redact.ts'
import { IncompleteStream, readBody, HtmlResponse } from './reply-body.ts'
import { responses } from './responses.ts'
import { StallTimer } from './stall-timer.ts'
import type { Post } from './transport.ts'

const CODECS: Record<Protocol, Codec> = { chat, responses, anthropic }
const TRY_AGAIN = 'If it persists, check `base-url` and `protocol`.'
const OPTION_NAME = /`[\w-]+`|PLUMBLINE_\w+/g
/** These mean that a reply failed midway or a gateway timed out. The model has run, so the call is billed. */
const BILLED_STATUSES = [200, 504, 524]
const MAY_BE_TOO_LONG =
  'If the request was too long, set `context-window` to what the server allows. Otherwise check `model`, `protocol` and `extra-body`.'
/** By kind of adjustment, the features whose loss makes a review worse. The user is told when one is dropped. */
const DROPPED_FEATURES: Record<string, string> = {
  reasoning: 'the `reasoning` setting',
  stream: 'streaming',
  modest: 'the full `max-output-tokens`',
  maximum: 'the full `max-output-tokens`',
}

/** Truncated text can end in half a surrogate pair, which makes servers reject the whole request. */
const withWellFormedText = (request: ModelRequest): ModelRequest => {
  const repair = (text: string): string => text.replace(/\p{Surrogate}/gu, '\uFFFD')
  return {
    ...request,
    system: repair(request.system),
    messages: request.messages.map(message => ({ ...message, text: repair(message.text) })),
  }
}

export function remoteModel(endpoint: Endpoint, options: ModelOptions): Model {
  const codec = CODECS[endpoint.protocol]
  const negotiation = new Negotiation(endpoint, options)
  const redact = createRedactor(endpoint.url, options)
  const address = redactUrl(endpoint.url, options.apiKey)
  let transport: Promise<Post> | undefined
  let hasAnswered = false

  function toModelError(what: string, { kind, advice, isAccountProblem }: Diagnosis, waitMs?: number): ModelError {
    // Once a call has succeeded the set-up is right. A firewall that blocks one file must not end the run.
    const isTemporary = kind === 'setup' && hasAnswered && !isAccountProblem
    return new ModelError(
      isTemporary ? 'transient' : kind,
      `${address} ${what}. ${advice.replace(OPTION_NAME, name => options.names?.[name] ?? name)}`,
      waitMs,
    )
  }

  function checkReply(reply: ModelReply, request: ModelRequest, sent: RequestParameters): ModelReply {
    // Zero usage is treated as unknown. Otherwise a server that does not count tokens would bypass the budget.
    const usage = reply.usage?.inputTokens || reply.usage?.outputTokens ? reply.usage : undefined
    const cut = reply.truncated ? truncationReason(request.maxOutputTokens, sent.outputLimit, usage) : undefined
    if (reply.message.text.trim() !== '' || reply.message.toolCalls.length > 0) {
      return { ...reply, usage, ...(cut && { truncationReason: cut }) }
    }
    const empty = cut
      ? toModelError('reached the output limit before any answer', { kind: 'output-limit', advice: cut })
      : toModelError('gave an empty answer', { kind: 'transient', advice: 'If it persists, use another `model`.' })
    throw new BilledError(empty, usage)
  }

  /** The changes to a failed request that are worth a try, likeliest first. */
  function* adjustmentsFor(
    error: unknown,
    request: ModelRequest,
    sent: RequestParameters,
    body: object,
  ): Generator<Adjustment> {
    if (error instanceof IncompleteStream && error.wasClosed) yield* negotiation.withoutFinishReason()
    if (!(error instanceof ApiError)) return
    const [status, reason] = [statusOf(error), errorText(error.body)]
    const { kind } = diagnose(error, endpoint.protocol, request.tools.length > 0)
    if (status === 400 || status === 422) yield* negotiation.requestedBy(reason, sent, JSON.stringify(body))
    // With 402, OpenRouter says how many output tokens the credit still covers.
    else if (status === 402 || kind === 'context-length') yield* negotiation.lowerLimits(reason, sent)
    if (kind === 'context-length' || kind === 'rejected') yield* negotiation.fallbacks(sent, kind === 'context-length')
  }

  async function sendWithAdjustments(
    post: Post,
    request: ModelRequest,
    signal: AbortSignal,
    timer: StallTimer,
  ): Promise<ModelReply> {
    let parameters = negotiation.parametersFor(request)
    const applied: Adjustment[] = []
    const notes: string[] = []
    for (;;) {
      const body = { ...codec.encode(options.model, request, parameters), ...options.extraBody }
      const accumulator = codec.accumulator()
      try {
        const whole = await readBody(await post(body, signal), accumulator, size => timer.record(size))
        const reply = codec.decode(whole, request, parameters)
        if (endpoint.cutsPrompts) reply.serverCutsPrompts = true
        hasAnswered = true
        negotiation.accept(request, parameters, applied)
        return checkReply({ ...reply, ...(notes.length > 0 && { notes }) }, request, parameters)
      } catch (error) {
        request.onAbandoned?.(accumulator.received())
        const untried = [...adjustmentsFor(error, request, parameters, body)].find(({ kind }) =>
          applied.every(earlier => earlier.kind !== kind),
        )
        if (!untried) throw error
        applied.push(untried)
        parameters = { ...parameters, ...untried.change }
        const dropped = DROPPED_FEATURES[untried.kind]
        const why = error instanceof ApiError ? redact(errorText(error.body)) : 'its stream gave no finish reason'
        if (dropped) notes.push(`${address} was asked again without ${dropped} (${why}).`)
      }
    }
  }

  function explainApiError(error: ApiError, request: ModelRequest): ModelError {
    const reason = redact(error.headers?.get('location')?.split('?')[0] ?? errorText(error.body))
    const what = `answered ${error.status === 200 ? 'with a failure' : error.status}${reason && ` (${reason})`}`
    let diagnosis = diagnose(error, endpoint.protocol, request.tools.length > 0)
    diagnosis.advice = loginAdvice(error.status, diagnosis, endpoint, options)
    // Servers word "too long" in many ways and languages, so the only sure test is to send a smaller request.
    const blamesExtraBody = Object.keys(options.extraBody ?? {}).some(field => reason.includes(field))
    if (diagnosis.kind === 'rejected' && !blamesExtraBody && negotiation.mayBeTooLong(request)) {
      diagnosis = { kind: 'context-length', advice: MAY_BE_TOO_LONG }
    }
    const refused = toModelError(what, diagnosis, retryAfterMs(error.headers))
    const isBilled = BILLED_STATUSES.includes(error.status) && ['transient', 'blocked'].includes(diagnosis.kind)
    return isBilled ? new BilledError(refused) : refused
  }

  function explain(error: unknown, request: ModelRequest): ModelError {
    const malformed = (what: string): ModelError =>
      new BilledError(toModelError(`sent ${what}`, { kind: 'transient', advice: TRY_AGAIN }))
    if (error instanceof ApiError) return explainApiError(error, request)
    if (error instanceof HtmlResponse) {
      return toModelError('answered with a web page', { kind: 'setup', advice: "Set `base-url` to the API's address." })
    }
    if (error instanceof IncompleteStream) return malformed('a stream that ended before the reply did')
    if (error instanceof SyntaxError) return malformed('incomplete JSON')
    if (error instanceof ZodError) return malformed(`a reply not of the ${endpoint.protocol} protocol`)
    const diagnosis = diagnoseConnection(error)
    return toModelError(`gave no whole answer (${redact(diagnosis.reason)})`, diagnosis)
  }

  return {
    async complete(request, signal) {
      // The HTTP client is slow to load, and a run with nothing to review needs none.
      transport ??= import('./transport.ts').then(({ openTransport }) => openTransport(endpoint, options))
      const post = await transport
      const timer = new StallTimer(options.requestTimeoutMs, request.maxOutputTokens)
      try {
        const stop = signal ? AbortSignal.any([timer.signal, signal]) : timer.signal
        return await sendWithAdjustments(post, withWellFormedText(request), stop, timer)
      } catch (error) {
        // The provider bills a request that is stopped midway.
        const written = { inputTokens: 0, cachedTokens: 0, outputTokens: timer.outputTokens }
        if (signal?.aborted)
          throw new BilledError(new ModelError('stopped', 'The request to the model was stopped.'), written)
        if (error instanceof ModelError) throw error
        const advice = 'Raise `request-timeout`, or lower `concurrency`.'
        const failed = timer.signal.aborted
          ? new BilledError(
              toModelError(`timed out after ${options.requestTimeoutMs / 1000} s`, { kind: 'transient', advice }),
            )
          : explain(error, request)
        // Output written before the stream broke is billed. The token budget adds its own estimate of the input.
        throw written.outputTokens > 0 ? new BilledError(failed, written) : failed
      } finally {
        timer.stop()
      }
    },
  }
}
