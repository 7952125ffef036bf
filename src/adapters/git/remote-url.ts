const REMOTE_URL = /^(?:\w+:\/\/)?(?:[^/]*@)?([\w.-]+)(?::\d+\/|[:/]\/?)((?:\w[\w.-]*\/)+[\w.-]+?)(?:\.git)?\/?$/

/** Parses a git remote's address, written as a URL or as for `scp`. Any credentials in it are dropped. */
export function parseRemoteUrl(remote: string): { host: string; repository: string } | undefined {
  const [, host, repository] = REMOTE_URL.exec(remote) ?? []
  if (!host || !repository) return undefined
  return { host: host.toLowerCase().replace(/^(ssh|altssh|www)\./, ''), repository }
}
