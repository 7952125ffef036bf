import { formatNumber } from './text.ts'

export interface Item {
  /** Items of a lower rank are kept longer. Within a section, the ranks must not decrease. */
  rank: number
  /** Called only for items that may fit, so that the cost follows the output's size. */
  render(): string
}

/** A section is shown only if at least one of its items fits. */
export interface Section {
  opening?: string
  items: Item[]
  closing?: string
}

export const itemsOf = <T>(values: T[], rank: number, render: (value: T) => string): Item[] =>
  values.map(value => ({ rank, render: () => render(value) }))

export const collapsedSection = (title: string, items: Item[], detail = formatNumber(items.length)): Section => ({
  opening: `<details>\n<summary>${title} (${detail})</summary>`,
  items,
  closing: '</details>',
})

const GAP = '\n\n'
const bytes = (text: string): number => Buffer.byteLength(text)
const frameBytes = ({ opening, closing }: Section): number =>
  (opening ? bytes(opening + GAP) : 0) + (closing ? bytes(closing + GAP) : 0)

/** Renders the heading and as many whole items as fit in `maxBytes`. `notice` says how many were left out. */
export function fitSections(
  heading: string,
  sections: Section[],
  maxBytes: number,
  notice: (leftOut: number) => string,
): string {
  const queue = sections
    .flatMap(section => section.items.map((item, index) => ({ section, item, isFirst: index === 0 })))
    .sort((a, b) => a.item.rank - b.item.rank)

  const kept: { section: Section; text: string; size: number }[] = []
  let room = maxBytes - bytes(heading)
  for (const { section, item, isFirst } of queue) {
    const text = item.render()
    const size = bytes(text) + (isFirst ? GAP.length + frameBytes(section) : 1)
    if (size > room) break
    kept.push({ section, text, size })
    room -= size
  }

  const ending = (): string => (kept.length < queue.length ? GAP + notice(queue.length - kept.length) : '')
  while (kept.length > 0 && bytes(ending()) > room) room += kept.pop()?.size ?? 0
  if (bytes(ending()) > room) return Buffer.from(heading).toString('utf8', 0, Math.max(0, maxBytes))

  const shown = sections.flatMap(section => {
    const body = kept.flatMap(entry => (entry.section === section ? entry.text : [])).join('\n')
    return body ? [section.opening, body, section.closing].filter(Boolean) : []
  })
  return [heading, ...shown].join(GAP) + ending()
}
