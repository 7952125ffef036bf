import { z } from 'zod'
import { resolveEndpoint, ROUTES } from './endpoint.ts'
import type { ModelOptions } from './options.ts'
import { getJson } from './transport.ts'
import { ANTHROPIC, BEDROCK, VERTEX } from './vendors.ts'

const size = z.int().positive().optional().catch(undefined)

/** The list of models, with the names that llama.cpp, vLLM, Anthropic, OpenRouter and Groq give the window. */
const ModelList = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      meta: z.object({ n_ctx: size }).optional().catch(undefined),
      max_model_len: size,
      max_input_tokens: size,
      context_length: size,
      context_window: size,
    }),
  ),
})

/** Ollama lists the models that it has loaded, with the window that it gave each. */
const LoadedModels = z.object({ models: z.array(z.object({ name: z.string(), context_length: size })) })

/** Asks the server for the window that it runs the model with. Undefined if it does not tell. */
export async function statedWindow(options: ModelOptions, cutsPrompts: boolean): Promise<number | undefined> {
  const endpoint = resolveEndpoint(options)
  const { url, protocol, vendor, isRawPredict } = endpoint
  if (options.aws || isRawPredict || vendor === BEDROCK || vendor === VERTEX) return undefined
  const isOllama = cutsPrompts || endpoint.cutsPrompts
  const root = url.pathname.slice(0, -ROUTES[protocol].length)
  const address = new URL(url)
  address.pathname = isOllama ? `${root}/../api/ps` : `${root}/models`
  if (vendor === ANTHROPIC) address.searchParams.set('limit', '1000')
  const body = await getJson(address, endpoint, options)

  if (isOllama) {
    const names = [options.model, `${options.model}:latest`]
    return LoadedModels.safeParse(body).data?.models.find(({ name }) => names.includes(name))?.context_length
  }
  const models = ModelList.safeParse(body).data?.data ?? []
  const model = models.find(({ id }) => id === options.model)
  // llama.cpp answers to any name if it has one model.
  if (!model) return models.length === 1 ? models[0]?.meta?.n_ctx : undefined
  return (
    model.meta?.n_ctx ?? model.max_model_len ?? model.max_input_tokens ?? model.context_length ?? model.context_window
  )
}
