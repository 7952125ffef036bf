import v8 from 'node:v8'

/** By default V8 sizes its heap by the machine's memory, and lets garbage grow to several times the memory in use. */
export function keepHeapSmall(): void {
  v8.setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30')
}
