/** Definitions from a query's captures. `references/code-map.md` says what each capture means. */
import { leadFinder } from "../lead_finder.ts";
import { type Definition, type DefinitionKind, qualifiedName } from "../syntax.ts";
import type { Captures } from "./captures.ts";
import { type Node, spanOf } from "./nodes.ts";

const KINDS: readonly DefinitionKind[] = [
  "function",
  "method",
  "class",
  "type",
  "constant",
  "variable",
  "field",
  "module",
];

/** Whatever is defined inside anything else is local to it. */
const HOLDERS: readonly Found["kind"][] = ["class", "type", "module", "extension"];

interface Found {
  readonly node: Node;
  readonly kind: DefinitionKind | "extension" | "local";
  readonly name: string;
  readonly owner?: string;
}

/** Something that later definitions may stand inside. */
interface Scope extends Found {
  readonly end: number;
  readonly forTests: boolean;
}

export function definitionsIn(
  text: string,
  captures: Captures,
  publicNames?: RegExp,
): Definition[] {
  const leadOf = leadFinder(text, captures.all("comment", "attribute").map(spanOf));
  const definitions: Definition[] = [];
  const scopes: Scope[] = [];

  for (const found of foundIn(captures)) {
    const { node, name, kind } = found;
    // One node may define several names, as in `const a, b = 1, 2`.
    while (scopes.length > 0 && isOver(scopes.at(-1), node)) scopes.pop();
    const parent = scopes.at(-1);
    if (parent && !HOLDERS.includes(parent.kind)) continue;

    const owner = found.owner ?? (parent && qualifiedName(parent));
    const forTests = parent?.forTests || captures.has("tests", node);
    scopes.push({ ...found, owner, forTests, end: node.endIndex });
    if (kind === "extension" || kind === "local") continue;

    const { start, end } = spanOf(captures.has("wrapped", node) && node.parent || node);
    const body = node.childForFieldName("body") ?? node.childForFieldName("value");
    definitions.push({
      name,
      kind: kind === "function" && parent && parent.kind !== "module" ? "method" : kind,
      owner,
      isPublic: !captures.has("private", node) &&
        (captures.has("public", node) || Boolean(publicNames?.test(name))),
      forTests,
      start,
      end,
      signature: { start: node.startIndex, end: body?.startIndex ?? node.endIndex },
      lead: leadOf(start),
    });
  }
  return definitions;
}

function isOver(scope: Scope | undefined, node: Node): boolean {
  return !scope || scope.end <= node.startIndex || scope.node.id === node.id;
}

/** In the text's order. Where two patterns match one name, the first decides. */
function foundIn(captures: Captures): Found[] {
  const byName = new Map<number, Found>();
  for (const match of captures.named) {
    const kind = KINDS.find((kind) => match[kind]) ?? "extension";
    const { name, owner, [kind]: node } = match;
    if (!name || !node || byName.has(name.id)) continue;
    const text = kind === "extension" ? typeName(name) : name.text;
    byName.set(name.id, { node, kind, name: text, owner: owner && typeName(owner) });
  }
  const locals = captures.all("local").map((node): Found => ({ node, kind: "local", name: "" }));
  return [...byName.values(), ...locals].sort((a, b) => a.node.startIndex - b.node.startIndex);
}

/** `Pot`, for `*Pot[T]` and for `&garden::Pot<T>`. */
function typeName({ text }: Node): string {
  const bare = text.replace(/(?<=\w)[<[][^]*/, "");
  return /[\p{L}\w]+$/u.exec(bare)?.[0] ?? bare;
}
