/**
 * The `key: value` lines between a file's first two `---`. Their writers do not quote values, so
 * this is often not YAML, and is read a line at a time.
 */
export function frontMatter(text: string): ReadonlyMap<string, string> {
  const [, block = ""] = /^\s*---[^\S\n]*\n([^]*?)(?:\n---|$)/.exec(text) ?? [];
  return new Map(
    [...block.matchAll(/^[^\S\n]*(\w+)[^\S\n]*:(.*)/gm)]
      .map(([, key = "", value = ""]) => [key, value.trim().replace(/^(["'])(.*)\1$/, "$2")]),
  );
}
