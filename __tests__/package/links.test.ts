import fs from 'node:fs'
import path from 'node:path'
import type { Nodes } from 'mdast'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { expect, test } from 'vitest'
import { ROOT } from '../support/run.ts'

const PAGES = fs.globSync(['*.md', 'docs/**/*.md'], { cwd: ROOT })

const flatten = (node: Nodes): Nodes[] => [node, ...('children' in node ? node.children.flatMap(flatten) : [])]
const nodesIn = (file: string): Nodes[] => flatten(fromMarkdown(fs.readFileSync(file, 'utf8')))

/** The anchor that GitHub gives a heading. */
const anchorOf = (heading: Nodes): string =>
  flatten(heading)
    .map(node => ('value' in node ? node.value : ''))
    .join('')
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')

function resolves(page: string, url: string): boolean {
  const [file, anchor] = url.split('#')
  const target = file ? path.resolve(path.dirname(page), file) : page
  if (!fs.existsSync(target)) return false
  return !anchor || nodesIn(target).some(node => node.type === 'heading' && anchorOf(node) === anchor)
}

test('every relative link and anchor in the manual resolves', () => {
  const links = PAGES.flatMap(page =>
    nodesIn(path.join(ROOT, page)).flatMap(node =>
      'url' in node && !URL.canParse(node.url) ? [{ page, url: node.url }] : [],
    ),
  )
  expect(links).toContainEqual({ page: 'README.md', url: 'docs/results.md' })
  expect(links.filter(({ page, url }) => !resolves(path.join(ROOT, page), url))).toEqual([])
})
