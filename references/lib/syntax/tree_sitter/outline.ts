/** Definitions and imports from a query's captures, which `references/code-map.md` explains. */
import { countBelow } from "../../base/lists.ts";
import { fileName } from "../../base/paths.ts";
import { leadFinder } from "../lead_finder.ts";
import {
  type Definition,
  type DefinitionKind,
  type ImportStatement,
  qualifiedName,
} from "../syntax.ts";
import { bindingOf } from "./bindings.ts";
import type { Captures } from "./captures.ts";
import { childrenOf, type Node, spanOf } from "./nodes.ts";
import { shapeOf } from "./shape.ts";

/** What a language decides by names, and not by modifiers. */
export interface Visibility {
  readonly publicNames?: RegExp;
  readonly privateFiles?: RegExp;
  /** Files whose `@package_export`s are offered as their own. */
  readonly packageFiles?: RegExp;
  readonly testFiles?: RegExp;
  /** A caller may give any parameter by its name. */
  readonly namesArguments?: boolean;
}

const KINDS: readonly DefinitionKind[] = [
  "function",
  "method",
  "class",
  "type",
  "constant",
  "variable",
  "field",
  "module",
  "section",
  "test",
  "suite",
];

const UNNAMED = ["local", "guard", "import"] as const;

/** Whatever is defined inside anything else is local to it. */
const HOLDERS: readonly Found["kind"][] = [
  "class",
  "type",
  "module",
  "suite",
  "extension",
  "guard",
];

interface Found {
  readonly node: Node;
  readonly kind: DefinitionKind | "extension" | typeof UNNAMED[number];
  readonly name: string;
  readonly owner?: string;
  readonly body?: Node;
}

/** Something that later definitions may stand inside. */
interface Scope extends Pick<Found, "node" | "kind" | "body"> {
  readonly end: number;
  /** What its members take from it. */
  readonly gives: Pick<Definition, "owner" | "guards" | "forTests"> & {
    readonly isClass?: boolean;
    readonly isHidden?: boolean;
  };
}

export interface Outline {
  readonly definitions: Definition[];
  readonly imports: ImportStatement[];
  /** The names that its public imports bind. */
  readonly passedOn: string[];
}

export function outlineOf(
  text: string,
  path: string,
  captures: Captures,
  { publicNames, testFiles, namesArguments }: Visibility,
): Outline {
  const leadOf = leadFinder(text, captures.all("comment", "attribute").map(spanOf));
  const outline: Outline = { definitions: [], imports: [], passedOn: [] };
  const scopes: Scope[] = [];
  const hidden = new Set(captures.all("private_name").map(({ text }) => text.replace(/^:/, "")));
  const starts = (name: string): number[] => captures.all(name).map(({ startIndex }) => startIndex);
  const leaders = { hides: starts("hides"), keeps: starts("keeps"), shows: starts("shows") };

  const headings = Map.groupBy(captures.all("heading"), ({ parent }) => parent?.id);
  const headingOf = (node: Node): string =>
    headings.size > 0 &&
      headings.get(node.parent?.id)?.findLast(({ endIndex }) => endIndex <= node.startIndex)
        ?.text ||
    "";

  for (const { node, name, kind, owner: receiver, body } of foundIn(captures)) {
    // One node may define several names, as in `const a, b = 1, 2`.
    while (scopes.length > 0 && isOver(scopes.at(-1), node)) scopes.pop();
    const parent = scopes.at(-1);
    // The function that a suite is given is its body.
    if (kind === "local" && parent?.body?.parent?.id === node.id) continue;
    const isSubtest = kind === "test" && captures.has("subtest", node);
    const isHeld = !parent || HOLDERS.includes(parent.kind) || captures.has("holder", parent.node);
    if (!(isSubtest ? testFiles?.test(path) : isHeld)) continue;

    const { isClass, ...given } = parent?.gives ?? { guards: "" };
    const { owner = receiver, guards } = given;
    const forTests = given.forTests || captures.has("tests", node);
    const { start, end } = spanOf(captures.has("wrapped", node) && node.parent || node);
    const lead = leadOf(start);
    const signature = {
      start: afterAttributes(node, captures),
      end: body?.startIndex ?? node.endIndex,
    };

    const isLedBy = (capture: keyof typeof leaders): boolean =>
      countBelow(leaders[capture], signature.start) > countBelow(leaders[capture], lead);
    const isHidden = given.isHidden || isLedBy("hides") && !isLedBy("keeps");

    const gives = kind === "guard"
      ? { ...given, isClass, isHidden, guards: guards + /.*/.exec(text.slice(start, end)) }
      : {
        owner: qualifiedName({ owner, name }),
        guards: guards + conditionsIn(text.slice(lead, signature.end), kind),
        forTests,
        isHidden,
        isClass: kind !== "module" && kind !== "suite",
      };
    scopes.push({ node, kind, body, end, gives });

    if (kind === "import") {
      const own = importKeys(node, captures);
      const keys = own.map((key) => `${owner} ${guards} ${key}`);
      const bindings = own.map((key) => bindingOf(key, guards));
      outline.imports.push({ start, end, lead, keys, bindings });
      if (!owner && !isHidden && captures.has("public", node)) {
        outline.passedOn.push(...keys.map(boundBy));
      }
    } else if (kind !== "extension" && kind !== "local" && kind !== "guard") {
      const isPublic = !captures.has("private", node) && !hidden.has(name) && !isHidden &&
        (captures.has("public", node) || isLedBy("shows") || Boolean(publicNames?.test(name)));
      const own = kind === "function" && isClass ? "method" : kind;
      outline.definitions.push({
        name,
        kind: own,
        owner,
        isPublic,
        isGlobal: isLedBy("shows"),
        forTests,
        isReopened: captures.has("reopenable", node) && !isNamedFor(path, name),
        guards: guards + headingOf(node),
        start,
        end,
        signature,
        shape: () => shapeOf(node, kind === "function" || kind === "method", namesArguments),
        lead,
      });
    }
  }
  return outline;
}

/** `lib/body_proxy.rb` is the home of `Rack::BodyProxy`, and only a guest in `Rack`. */
function isNamedFor(path: string, name: string): boolean {
  const letters = (text: string): string => text.replace(/^.*::|\.\w+$|_/g, "").toLowerCase();
  return letters(fileName(path)) === letters(name);
}

function afterAttributes(node: Node, captures: Captures): number {
  if (!captures.hasAny("attribute")) return node.startIndex;
  const heads = childrenOf(node).slice(0, 8).flatMap((child) =>
    child.type === "modifiers" ? childrenOf(child) : child
  );
  return heads.findLast((child) => captures.has("attribute", child))?.endIndex ?? node.startIndex;
}

/** The last name in an import's key, or for a glob a star and the whole key. */
function boundBy(key: string): string {
  return key.includes("*")
    ? `*${key}`
    : key.match(/[\p{L}\w]+/gu)?.findLast((word) => word !== "self") ?? "";
}

/** What in the head of a block decides whether its members apply, and to what. */
function conditionsIn(head: string, kind: Found["kind"]): string {
  if (kind === "extension") return head.replace(/\/\/.*|\s/g, "");
  return kind === "module" ? head.match(/#\[.*/g)?.join() ?? "" : "";
}

/** `use a::{b, c}` is `use a::b` and `use a::c`. */
function importKeys(node: Node, captures: Captures): string[] {
  if (node.childCount === 0) return [/^[(){},]$/.test(node.text) ? "" : `${node.text} `];
  if (captures.has("verbatim", node)) return [`${node.text} `];
  const { names = [], shared = [] } = Object.groupBy(
    node.children.filter((child) => child !== null),
    (child) => captures.has("imported", child) ? "names" : "shared",
  );
  const parts = shared.map((child) => importKeys(child, captures));
  if (names.length > 0) parts.push(names.flatMap((name) => importKeys(name, captures)));
  return parts.reduce((keys, next) => keys.flatMap((key) => next.map((part) => key + part)), [""]);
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
    const text = kind === "extension"
      ? typeName(name)
      : name.text.replace(/^(["'`])([^]*)\1$/, "$2").replaceAll(
        "::",
        kind === "function" ? "." : "::",
      );
    const body = match.body ??
      ["body", "value", "block"].values().map((field) => node.childForFieldName(field)).find((
        one,
      ) => one && one.type !== "ordered_field_declaration_list") ?? undefined;
    byName.set(name.id, { node, kind, body, name: text, owner: owner && typeName(owner) });
  }
  const unnamed = UNNAMED.flatMap((kind) =>
    captures.all(kind).map((node): Found => ({ node, kind, name: "" }))
  );
  return [...byName.values(), ...unnamed].sort((a, b) => a.node.startIndex - b.node.startIndex);
}

/** `Pot`, for `*Pot[T]` and for `&garden::Pot<T>`. */
function typeName({ text }: Node): string {
  const bare = text.replace(/(?<=\w)[<[][^]*/, "");
  return /(?<![\p{L}\w])[\p{L}\w]+$/u.exec(bare)?.[0] ?? bare;
}
