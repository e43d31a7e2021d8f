/** The name by which an item is known: its key, its title, or what it opens. */
import type { Node, Span } from "./tree.ts";

/** The first group of each pattern is the name. */
export const NAMED: readonly (readonly [RegExp, example: string])[] = [
  [
    /^(?:\w+\.)?(?:[iI]t|test|[dD]escribe|[cC]ontext|When|Run|should)[( ]\s*["'`{]([^"'`}\n]+)["'`}]\s*[,)d{]/d,
    'It("refuses a stranger", func() {',
  ],
  [
    /^(?:resource|data|module|variable|output|provider|dynamic) +"([^"\n]+(?:" +"[^"\n]+)?)"/d,
    'resource "bucket" "backups" {',
  ],
  [
    /^(?:create|alter) +(?:[a-z]+ +){1,5}?["`]?([\w.]+)["`]?\s*(?:\(|as\b)/di,
    "CREATE TABLE pots (",
  ],
  [/^FROM .* (?:AS|as) (\S+)/d, "FROM node AS build"],
  [/^\[+([\w"][^\]\n,]*)\]+\s*\n/d, "[tool.coverage]\n"],
  [
    /^(?!(?:else|case|default|try|catch|None|return|if|for|while|except|finally|public|private|protected)\b(?! \w+ ?[:=]))(?:(?:const|let|va[lr]|export|local|ENV|ARG) )*(?:["'`](?=[^\n]*["'`]\s*[:=])|:)?((?<=["'`])[^"'`\n]+|[\w$@.][\w$@./-]*)["'`]?\??\s*(?::(?![:/]|(?<= :)\w|[\w-]+(?:,\s[^{};]*)? \{)|[:?+]?=(?![=~])|(?<=["' ])=>)/d,
    '"retries": 3',
  ],
  [
    /^(?!(?:else|try|catch|do|finally|unsafe|loop|defer|return|const|let|var)\b)([\w.#&:-]+) ?\{/d,
    "server {",
  ],
];

/** An object in a list goes by the value of one of these. */
const IDENTIFYING = /^["']?(?:name|id)["']?: *["']?(?![|>])([^"'\n{[]*[^\s"',{[$])/d;

export function keyOf(item: Node): Span | undefined {
  if (item.key || !item.isItem || item.type === "line") return item.key;
  if (item.type === "item" || item.tree.text[item.start] === "{" && item.parent?.parent) {
    return item.items.values().map((entry) => groupIn(entry, IDENTIFYING)).find(Boolean);
  }
  return NAMED.values().map(([pattern]) => groupIn(item, pattern)).find(Boolean);
}

/** The key's own text, which may hold a secret. With no key, this is empty. */
export function nameOf(item: Node): string {
  const { start = 0, end = 0 } = keyOf(item) ?? {};
  return item.tree.text.slice(start, end).replace(/^(["'])(.*)\1$/, "$2");
}

function groupIn({ tree, start, end }: Node, pattern: RegExp): Span | undefined {
  const head = tree.text.slice(start, Math.min(end, start + 200));
  const [from, to] = pattern.exec(head)?.indices?.[1] ?? [];
  return to ? { start: start + (from ?? 0), end: start + to } : undefined;
}
