/** What a file defines, imports and exports, from its query's captures. */
import { countBelow } from "../../base/collections.ts";
import { isNamedFor } from "../../base/paths.ts";
import { WORDS } from "../../base/text.ts";
import type { Binding, Definition, DefinitionKind, ImportStatement } from "../tree.ts";
import { DEFINITION_KINDS, leadFinder, type Mark, qualifiedName, type Reading } from "../tree.ts";
import { type Captures, childrenOf, type Native as Node, spanOf } from "./nodes.ts";

/** What a language decides by names, and not by modifiers. */
export interface Visibility {
  readonly publicNames?: RegExp;
  readonly privateFiles?: RegExp;
  /** Files whose `@package_export`s are offered as their own. */
  readonly packageFiles?: RegExp;
  /** The files that test runners collect, unless they are told of others. */
  readonly testFiles?: RegExp;
}

const UNNAMED = ["local", "condition", "import"] as const;

/** Whatever is defined inside anything else is local to it. */
const HOLDER = /^(?:class|type|module|suite|extension|condition)$/;
const NEVER_EXPORTED = /^(?:variable|method|field)$/;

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
  readonly gives: Pick<Definition, "owner" | "conditions" | "forTests"> & {
    readonly isClass?: boolean;
    readonly isHidden?: boolean;
  };
}

export function outlineOf(
  text: string,
  path: string,
  captures: Captures,
  visibility: Visibility,
): Pick<Reading, "definitions" | "imports" | "exports"> {
  const { publicNames, testFiles } = visibility;
  const leadOf = leadFinder(text, captures.all("comment", "attribute").map(spanOf));
  const [definitions, imports]: [Definition[], ImportStatement[]] = [[], []];
  /** The names that public imports bind. A glob gives a star and its whole statement. */
  const passedOn: string[] = [];
  const scopes: Scope[] = [];
  const hidden = new Set(captures.all("private_name").map(({ text }) => text.replace(/^:/, "")));
  const starts = (name: string): number[] => captures.all(name).map(({ startIndex }) => startIndex);
  const leaders = { hides: starts("hides"), keeps: starts("keeps"), shows: starts("shows") };

  const headings = Map.groupBy(captures.all("heading"), ({ parent }) => parent?.id);
  const headingOf = (node: Node): string => {
    const beside = headings.size > 0 ? headings.get(node.parent?.id) : undefined;
    return beside?.findLast(({ endIndex }) => endIndex <= node.startIndex)?.text ?? "";
  };

  for (const { node, name, kind, owner: receiver, body } of foundIn(captures)) {
    // One node may define several names, as in `const a, b = 1, 2`.
    const isOpen = (scope: Scope) => scope.end > node.startIndex && scope.node.id !== node.id;
    scopes.length = scopes.findLastIndex(isOpen) + 1;
    const parent = scopes.at(-1);
    // The function that a suite is given is its body.
    if (kind === "local" && parent?.body?.parent?.id === node.id) continue;
    const isSubtest = kind === "test" && captures.has("subtest", node);
    const isHeld = !parent || HOLDER.test(parent.kind) || captures.has("holder", parent.node);
    if (!(isSubtest ? testFiles?.test(path) : isHeld)) continue;

    const { isClass, ...given } = parent?.gives ?? {};
    const { owner = receiver, conditions = "" } = given;
    const forTests = given.forTests || captures.has("tests", node);
    const { start, end } = spanOf(captures.has("wrapped", node) && node.parent || node);
    const lead = leadOf(start);
    const signature = { start: afterAttributes(node, captures), end: body?.startIndex ?? end };

    const isLedBy = (capture: keyof typeof leaders): boolean =>
      countBelow(leaders[capture], signature.start) > countBelow(leaders[capture], lead);
    const isHidden = given.isHidden || isLedBy("hides") && !isLedBy("keeps");

    const gives = kind === "condition"
      ? { ...given, isClass, isHidden, conditions: conditions + /.*/.exec(text.slice(start, end)) }
      : {
        owner: qualifiedName({ owner, name }),
        conditions: conditions + conditionsIn(text.slice(lead, signature.end), kind),
        forTests,
        isHidden,
        isClass: kind !== "module" && kind !== "suite",
      };
    scopes.push({ node, kind, body, end, gives });

    if (kind === "import") {
      const bindings = importKeys(node, captures).map((key) => bindingOf(key, conditions, owner));
      imports.push({ start, end, lead, bindings });
      if (!owner && !isHidden && captures.has("public", node)) {
        passedOn.push(...bindings.map(({ key, name }) => key.includes("*") ? `*${key}` : name));
      }
    } else if (kind !== "extension" && kind !== "local" && kind !== "condition") {
      const heading = headingOf(node);
      const isPrivate = captures.has("private", node) || /^pr(?:ivate|otected)$/.test(heading);
      const isPublic = !isPrivate && !hidden.has(name) && !isHidden &&
        (captures.has("public", node) || isLedBy("shows") || Boolean(publicNames?.test(name)));
      const place = { start, end, signature, lead };
      const own = kind === "function" && isClass ? "method" : kind;
      definitions.push({
        name,
        kind: own,
        owner,
        isPublic,
        isGlobal: isLedBy("shows"),
        forTests,
        isReopened: captures.has("reopenable", node) && !isNamedFor(path, name),
        conditions: conditions + heading,
        ...place,
      });
    }
  }
  const exports = exportsOf(definitions, passedOn, captures, path, visibility);
  return { definitions: withMarks(definitions, captures), imports, exports };
}

function exportsOf(
  definitions: readonly Definition[],
  passedOn: readonly string[],
  captures: Captures,
  path: string,
  { publicNames, privateFiles, packageFiles }: Visibility,
): Set<string> {
  if (privateFiles?.test(path)) return new Set();
  const texts = (...names: string[]): string[] => captures.all(...names).map(({ text }) => text);
  const listed = texts("export_list");
  if (listed.length > 0) return new Set(listed.join().match(/(?<=["'])[\p{L}\w]+(?=["'])/gu));

  // A member with no owner has lost it to a syntax error.
  const own = definitions
    .filter(({ owner, isPublic, kind }) => !owner && isPublic && !NEVER_EXPORTED.test(kind))
    .map(({ name }) => name).filter((name) => !name.startsWith("__"));
  const imported = texts("export", ...packageFiles?.test(path) ? ["package_export"] : []);
  return new Set([...own, ...passedOn, ...imported.filter((name) => publicNames?.test(name))]);
}

function afterAttributes(node: Node, captures: Captures): number {
  if (!captures.hasAny("attribute")) return node.startIndex;
  const heads = childrenOf(node).slice(0, 8).flatMap((child) =>
    child.type === "modifiers" ? childrenOf(child) : child
  );
  return heads.findLast((child) => captures.has("attribute", child))?.endIndex ?? node.startIndex;
}

const KEYWORDS =
  /^pub .*?(?=use )|\b(?:from|import|use|using) (?:(?:static|function|const) (?=\w))?/g;

/** @param tokens Those of an import for one name, each with a space after it: `from . a import b as c `. */
function bindingOf(tokens: string, conditions: string, owner = ""): Binding {
  const [aliasing = "", after, before] = /\bas (\S+)|(?<!\S)(\S+) (?=[="])/.exec(tokens) ?? [];
  const path = tokens.replace(aliasing, "").replace(KEYWORDS, "");
  const steps = (path.match(WORDS) ?? []).filter((step, at) => at === 0 || step !== "self");
  const dots = /^[. ]*/.exec(path)?.[0].replaceAll(" ", "").length ?? 0;
  // Python's `import a.b` binds `a`. Go's `"x/go-yaml.v3"` is, by custom, `yaml`.
  const own = /^import [^;]*$/.test(tokens)
    ? steps[0]
    : steps.findLast((step) => !tokens.includes('"') || !/^(?:v\d+|go)$/.test(step));
  return {
    name: after ?? before ?? own ?? "",
    origin: (dots > 0 ? `./${"../".repeat(dots - 1)}` : "") + steps.join("/"),
    conditions,
    key: `${owner} ${conditions} ${tokens}`,
  };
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

/** In the text's order. Where two patterns match one name, the first decides. */
function foundIn(captures: Captures): Found[] {
  const byName = new Map<number, Found>();
  for (const match of captures.named) {
    const kind = DEFINITION_KINDS.find((kind) => match[kind]) ?? "extension";
    const { name, owner, [kind]: node } = match;
    if (!name || !node || byName.has(name.id)) continue;
    const unquoted = name.text.replace(/^(["'`])([^]*)\1$/, "$2");
    const text = kind === "extension" ? typeName(name) : unquoted;
    const body = match.body ?? ["body", "value", "block"].values()
      .map((field) => node.childForFieldName(field) ?? undefined)
      .find((one) => one && one.type !== "ordered_field_declaration_list");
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

/** By capture. */
const MARKS: Readonly<Record<string, Mark>> = {
  is_test: "test",
  fixture: "fixture",
  skip: "skip",
  skip_if: "skip_if",
  focus: "focus",
};

/** What skips one of these skips all the tests beside it. */
const SHARED = /^(?:pytestmark|__test__|set_?up(?:_?(?:before)?class|_?module|_method)?)$/i;

const BRANCH =
  /^(?:if|unless|el[si]|except|catch|rescue|for|while|switch|case|when|func|lambda|conditional|binary|boolean|anonymous)|_case$/;

/** Gives each mark to the innermost definition that holds it. One that none holds is the file's. */
function withMarks(definitions: readonly Definition[], captures: Captures): Definition[] {
  const marked = [...definitions];
  const leads = definitions.map(({ lead }) => lead);
  for (const [capture, mark] of Object.entries(MARKS)) {
    for (const node of captures.all(capture)) {
      let at = countBelow(leads, node.startIndex + 1) - 1;
      while ((marked[at]?.end ?? Infinity) <= node.startIndex) at--;
      const holder = marked[at];
      // An attribute may lead something that is no definition, such as an import.
      if (captures.has("attribute", node) && node.startIndex >= (holder?.signature.start ?? 0)) {
        continue;
      }
      const own = mark === "skip" && isConditional(node, holder, captures) ? "skip_if" : mark;
      // A chain of calls starts with its test, and its last name is the mark.
      const { startIndex } = node.childForFieldName("name") ?? node;
      const isShared = !holder || holder.kind === "variable" || SHARED.test(holder.name);
      const places = isShared && mark.startsWith("skip")
        ? marked.keys().filter((place) => marked[place]?.owner === holder?.owner)
        : [at];
      for (const place of places) {
        const one = marked[place];
        if (one) marked[place] = { ...one, marks: { [own]: startIndex, ...one.marks } };
      }
    }
  }
  return marked;
}

function isConditional(mark: Node, holder: Definition | undefined, captures: Captures): boolean {
  const start = holder?.signature.end ?? 0;
  for (let node = mark.parent; node && node.startIndex >= start; node = node.parent) {
    if (BRANCH.test(node.type)) return true;
  }
  return captures.has("skip_if", mark);
}
