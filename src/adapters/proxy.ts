export interface ProxySettings {
  httpProxy?: string | undefined
  httpsProxy?: string | undefined
  noProxy?: string | undefined
}

/** Proxy variables are often written without a scheme. */
export const proxyUrl = (text = ''): string => (text === '' || text.includes('://') ? text : `http://${text}`)

export const proxyIn = (env: NodeJS.ProcessEnv): ProxySettings => ({
  httpProxy: env.http_proxy ?? env.HTTP_PROXY,
  httpsProxy: env.https_proxy ?? env.HTTPS_PROXY,
  noProxy: env.no_proxy ?? env.NO_PROXY,
})

/** Unset values become empty strings, because undici reads `process.env` for any that is undefined. */
export const proxyAgentOptions = (proxy: ProxySettings = {}): Record<keyof ProxySettings, string> => ({
  httpProxy: proxyUrl(proxy.httpProxy),
  httpsProxy: proxyUrl(proxy.httpsProxy),
  noProxy: proxy.noProxy ?? '',
})
