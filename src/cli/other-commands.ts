import type { Command } from 'commander'

type AddCommand = (program: Command, env: NodeJS.ProcessEnv) => void

/** The commands that a review does not load, in the order of the help. This is the only way in to the lab. */
const COMMANDS: Record<string, () => Promise<AddCommand>> = {
  brief: async () => (await import('./coding-agent/brief.ts')).addBriefCommand,
  init: async () => (await import('./setup/init.ts')).addInitCommand,
  doctor: async () => (await import('./setup/doctor.ts')).addDoctorCommand,
  fix: async () => (await import('./fix.ts')).addFixCommand,
  hook: async () => (await import('./hook.ts')).addHookCommand,
  mcp: async () => (await import('./mcp/command.ts')).addMcpCommand,
  async learn() {
    const { addLearnCommand } = await import('./learn.ts')
    const { datasetFromMemory } = await import('../lab/bench/dataset-from-memory.ts')
    return (program, env) => addLearnCommand(program, env, datasetFromMemory)
  },
  stats: async () => (await import('./stats.ts')).addStatsCommand,
  backtest: async () => (await import('./lab/backtest.ts')).addBacktestCommand,
  bench: async () => (await import('./lab/bench.ts')).addBenchCommand,
  train: async () => (await import('./lab/train.ts')).addTrainCommand,
}

/** Adds the named command, or all of them if the name is none of theirs, as for the help. */
export async function addOtherCommands(program: Command, env: NodeJS.ProcessEnv, name = ''): Promise<void> {
  for (const [key, load] of Object.entries(COMMANDS))
    if (key === name || !Object.hasOwn(COMMANDS, name)) (await load())(program, env)
}
