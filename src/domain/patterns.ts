export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** Escapes text that is not a valid pattern, because models often search for `name(` and mean it literally. */
export function toValidPattern(text: string): string {
  try {
    new RegExp(text.replace(/^\(\?i\)/, ''))
    return text
  } catch {
    return escapeRegExp(text)
  }
}

/** The identifiers that a text puts in backticks, or that are plainly code by their spelling. */
export function namesIn(text: string): string[] {
  const quoted = [...text.matchAll(/`([^`\n]+)`/g)].flatMap(([, code = '']) => {
    const [beforeArguments = ''] = code.split('(', 1)
    return beforeArguments.match(/[A-Za-z_]\w{2,}/g)?.at(-1) ?? []
  })
  const spelled = text.match(/\b[A-Za-z]\w*/g)?.filter(word => /[a-z][A-Z]|\w_\w/.test(word)) ?? []
  return [...new Set([...quoted, ...spelled])]
}
