import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Command } from 'commander'
import { type SettingName, settingsFor } from '../../config/settings.ts'
import { cancellation } from '../../shell/wiring.ts'
import { addSettingFlags, givenSettings, log } from '../options.ts'
import { createServer } from './server.ts'

/** These do not apply, because a call returns its result to the client and always reviews the whole change. */
const NOT_FOR_A_SERVER: SettingName[] = ['report-file', 'sarif-file', 'shard', 'dry-run']

export function addMcpCommand(program: Command, env: NodeJS.ProcessEnv): void {
  const command = program
    .command('mcp')
    .description('Serve brief, review and fix to a coding agent, over MCP on standard input and output.')
    .option('--repo <dir>', 'The repository, or a folder of repositories. No call can reach outside it.', '.')
  const names = settingsFor('command').filter(name => !NOT_FOR_A_SERVER.includes(name))
  addSettingFlags(command, names).action(({ repo }: { repo: string }) => {
    const given = givenSettings(command, env)
    const server = serveStdio(() => createServer(repo, given, env), { onerror: error => log(error.message) })
    // Closing cancels the calls that are running, and the process ends once they have cleaned up.
    cancellation().addEventListener('abort', () => void server.close())
  })
}
