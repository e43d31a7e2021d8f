import type { SymbolKind } from "../../../recap/types.ts";
import {
  type Definition,
  type Import,
  type Language,
  offersOf,
  type Outline,
} from "../language.ts";
import {
  childrenOf,
  descendantsOf,
  fieldText,
  type Node,
  spanOf,
  treeSitterParser,
} from "../tree_sitter.ts";
import { resolver } from "./resolver.ts";
import { expandUse, type Use } from "./use_tree.ts";

const USE = /\b(?:use|extern\s+crate)\s+([^;]+);/g;
const MODULE =
  /(?:#\[path\s*=\s*"([^"]+)"\]\s*)?(?:pub(?:\([^)]*\))?\s+)?\bmod\s+(?:r#)?(\w+)\s*;/g;
/** A path that starts with a module, wherever it stands: no `use` is needed to name a thing. */
const PATH = /(?<![\w:])[a-z_]\w*(?:::\w+)+/g;

const KINDS: Readonly<Record<string, SymbolKind>> = {
  function_item: "function",
  function_signature_item: "function",
  macro_definition: "function",
  struct_item: "class",
  enum_item: "class",
  union_item: "class",
  trait_item: "type",
  type_item: "type",
  const_item: "constant",
  static_item: "constant",
};

export const language: Language = {
  skim(text) {
    const code = text.replace(/^\s*\/\/.*/gm, "");
    const uses = [...code.matchAll(USE)].flatMap(([, tree = ""]) => expandUse(tree));
    const paths = [...uses.map(({ segments }) => segments), ...pathsIn(code, uses)];
    // Only a parser knows how many inline modules a `super` has to climb out of.
    const readings = paths.flatMap((segments) =>
      [0, 1, 2].map((depth) => fromFile(segments, depth))
    );
    return {
      imports: [...declarationsIn(code), ...[...new Set(readings)].map((module) => ({ module }))],
    };
  },
  loadParser: () => treeSitterParser("rust", outline),
  resolver,
};

/** Each `mod x;`, with the file that a `#[path]` gives it as its name. */
function declarationsIn(code: string): Import[] {
  return [...code.matchAll(MODULE)].map(([, name, module = ""]) => ({
    module,
    name,
    declaresOnly: true,
  }));
}

/** The paths in some code, with a first name that a `use` bound spelt out in full. */
function pathsIn(code: string, uses: readonly Use[]): string[][] {
  return [...new Set(code.match(PATH))].map((path) => {
    const [first = "", ...rest] = path.split("::");
    return [...uses.find(({ binds }) => binds === first)?.segments ?? [first], ...rest];
  });
}

/** A path inside `depth` inline modules, as it would be written at the top of the file. */
function fromFile(segments: readonly string[], depth: number): string {
  const supers = segments.findIndex((segment) => segment !== "super");
  const climbed = Math.min(depth, supers < 0 ? segments.length : supers);
  const rest = segments.slice(climbed);
  return (climbed > 0 && rest[0] !== "super" ? ["self", ...rest] : rest).join("::");
}

function outline(root: Node, path: string): Outline {
  const inline = descendantsOf(root, "mod_item").filter((node) => node.childForFieldName("body"))
    .map(spanOf);
  const depthOf = ({ startIndex }: Node): number =>
    inline.filter(({ start, end }) => start < startIndex && startIndex < end).length;
  // A module's children can reach even its private imports.
  const hasChildren = /(?:^|\/)(?:mod|lib|main)\.rs$/.test(path);

  const statements = descendantsOf(root, "use_declaration", "extern_crate_declaration").map((
    node,
  ) => ({
    node,
    uses: expandUse(node.text.replace(/^[^]*?\b(?:use|extern\s+crate)\s/, "")),
  }));
  const used = statements.flatMap(({ node, uses }) => {
    const passesOn = depthOf(node) === 0 && (hasChildren || node.text.startsWith("pub"));
    return uses.map(({ segments, binds }): Import => (
      { module: fromFile(segments, depthOf(node)), exportedAs: passesOn ? binds : undefined }
    ));
  });

  const bound = statements.flatMap(({ uses }) => uses);
  const named = descendantsOf(root, "scoped_identifier", "scoped_type_identifier", "token_tree")
    .filter(({ parent }) => !/^(?:scoped_|use_|token_tree)/.test(parent?.type ?? ""))
    .flatMap((node) =>
      pathsIn(node.text.replace(/"(?:[^"\\]|\\[^])*"/g, ""), bound)
        .map((segments) => fromFile(segments, depthOf(node)))
    );

  const definitions = definitionsIn(root);
  return {
    imports: [
      ...declarationsIn(root.text.replace(/\/\/.*|\/\*[^]*?\*\//g, "")),
      ...used,
      ...[...new Set(named)].map((module) => ({ module })),
    ],
    definitions,
    offers: offersOf(definitions),
  };
}

function definitionsIn(body: Node | null, owner?: string): Definition[] {
  return childrenOf(body).flatMap((node): Definition[] => {
    const members = (of?: string): Definition[] =>
      definitionsIn(node.childForFieldName("body"), of);
    const found = { name: fieldText(node, "name"), owner, ...spanOf(node) };
    if (node.type === "impl_item") {
      const type = fieldText(node, "type").replace(/<[^]*/, "");
      return members(/\w+$/.exec(type)?.[0] ?? type);
    }
    if (node.type === "mod_item") {
      // What a file's own tests define is of no interest to its readers.
      if (!node.childForFieldName("body") || /^tests?$/.test(found.name)) return [];
      return [found, ...members(found.name)];
    }
    const kind = KINDS[node.type];
    if (!kind) return [];
    const isMethod = owner !== undefined && kind === "function" &&
      body?.parent?.type !== "mod_item";
    return [
      { ...found, kind: isMethod ? "method" : kind },
      ...node.type === "trait_item" ? members(found.name) : [],
    ];
  });
}
