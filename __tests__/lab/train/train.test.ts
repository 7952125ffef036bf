import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { runCli } from '../../support/run.ts'
import { temporaryFolder } from '../../support/temporary.ts'
import { runInProcess } from '../in-process.ts'
import { installTool, jsonLines, readLines, ROWS } from './samples.ts'

/** Stands in for LlamaFactory. It fails on a configuration that the file `broken` names. */
const TRAINER = `name=$(basename "$2" .yaml)
echo "$1 $name$PLUMBLINE_API_KEY" >> ../calls
if grep -qs "$name" ../broken; then printf 'torch.OutOfMemoryError: out of memory\\n 12%%|#\\n' >&2; exit 1; fi
mkdir -p "\${3#output_dir=}" && touch "\${3#output_dir=}/adapter_model.safetensors"`

function trainingFolder(rows: object[] = ROWS) {
  const cwd = temporaryFolder()
  fs.writeFileSync(path.join(cwd, 'reviews.jsonl'), jsonLines(rows))
  const args = ['train', 'reviews.jsonl', '--base-model', 'org/model', '--out', 'out', '--tools', 'tools']
  return {
    cwd,
    read: (name: string) => fs.readFileSync(path.join(cwd, name), 'utf8'),
    train: (...more: string[]) => runInProcess([...args, ...more], { cwd, env: { PLUMBLINE_API_KEY: 'private' } }),
  }
}

test("trains six adapters with the paper's settings, and goes on from a failure", async () => {
  const token = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_')
  const { cwd, read, train } = trainingFolder(ROWS.map(row => ({ ...row, code: `${row.code}\n+token = "${token}"` })))
  installTool(path.join(cwd, 'tools'), 'llamafactory-cli', TRAINER)
  fs.writeFileSync(path.join(cwd, 'broken'), 'logging')

  const failed = await train()
  expect(failed.code).toBe(3)
  expect(failed.stderr).toContain('failed on configs/logging.yaml (torch.OutOfMemoryError: out of memory)')
  const config = parse(read('out/configs/critic.yaml'))
  expect(config).toMatchObject({
    model_name_or_path: 'org/model',
    dataset: 'critic',
    lora_rank: 8,
    lora_alpha: 16,
    lora_dropout: 0.05,
    learning_rate: 0.0003,
    weight_decay: 0.01,
    warmup_ratio: 0.1,
    num_train_epochs: 5,
  })
  expect(config.per_device_train_batch_size * config.gradient_accumulation_steps).toBe(64)
  const { file_name, columns } = JSON.parse(read('out/corpora/dataset_info.json')).critic
  expect(Object.keys(readLines(cwd, 'out/corpora', file_name)[0])).toEqual(Object.values(columns))
  expect(read('out/corpora/critic.jsonl') + read('out/test.jsonl')).not.toContain(token)

  fs.rmSync(path.join(cwd, 'broken'))
  // As if it had been trained on other data, and converted.
  fs.writeFileSync(path.join(cwd, 'out/adapters/bugfix/plumbline-training.json'), '{"version":1,"inputs":"other"}\n')
  fs.writeFileSync(path.join(cwd, 'out/adapters/bugfix.gguf'), '')
  const resumed = await train()
  expect(resumed.code).toBe(0)
  expect(read('calls').replaceAll('train ', '').replaceAll('\n', ' ')).toBe(
    'refactoring bugfix testing logging bugfix logging documentation critic ',
  )
  expect(fs.existsSync(path.join(cwd, 'out/adapters/bugfix.gguf'))).toBe(false)
  expect(resumed.stdout).toContain('documentation=documentation,critic=critic')
  expect(read('out/llama-server.ini')).toContain('[critic]\nmodel = base.gguf\nlora = adapters/critic.gguf')

  fs.writeFileSync(path.join(cwd, 'broken'), 'refactoring')
  fs.writeFileSync(path.join(cwd, 'out/adapters/refactoring.gguf'), '')
  expect((await train('--epochs', '9')).code).toBe(3)
  for (const kept of ['refactoring/adapter_model.safetensors', 'refactoring.gguf'])
    expect(fs.existsSync(path.join(cwd, 'out/adapters', kept))).toBe(true)
  expect((await train()).stderr).toContain('The refactoring adapter is up to date.')
})

test('scales down by flags, and names the command that installs the tools', async () => {
  const { cwd, read, train } = trainingFolder()
  const { code, stderr } = await train('--epochs', '1', '--batch-size', '2', '--max-rows', '3', '--set', 'bf16=true')
  expect([code, stderr]).toEqual([2, expect.stringContaining('Run `plumbline train --install`')])
  expect(parse(read('out/configs/bugfix.yaml'))).toMatchObject({
    num_train_epochs: 1,
    per_device_train_batch_size: 1,
    gradient_accumulation_steps: 2,
    bf16: true,
  })
  expect(readLines(cwd, 'out/corpora/bugfix.jsonl')).toHaveLength(3)
})

test("writes nothing into a folder of the user's own files", async () => {
  const { cwd, train } = trainingFolder()
  const { code, stderr } = await train('--out', '.', '--prepare-only')
  expect([code, stderr]).toEqual([2, expect.stringContaining('Choose a new or empty folder')])
  expect(fs.readdirSync(cwd)).toEqual(['reviews.jsonl'])
})

test('installs pinned versions only', async () => {
  const cwd = temporaryFolder()
  const python = `case "$2" in venv) mkdir -p "$3/bin" && cp "$0" "$3/bin/python";; pip) for last; do :; done; cp "$last" installed;; esac`
  installTool(cwd, 'python3', python)
  const { code } = await runCli(['train', '--install', '--tools', 'tools', '--python', 'bin/python3'], { cwd })
  expect(code).toBe(0)
  const installed = fs.readFileSync(path.join(cwd, 'installed'), 'utf8').trim().split('\n')
  expect(installed).toContainEqual(expect.stringMatching(/^llamafactory==/))
  expect(installed.filter(line => !/^[\w.-]+==\d/.test(line))).toEqual([])
})
