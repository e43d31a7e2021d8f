/** Java finds a type by its package line, and types of one package need no import. */
import { fileName } from "../../base/paths.ts";
import type { SymbolKind } from "../../recap/types.ts";
import {
  type Definition,
  type Import,
  type Language,
  offersOf,
  type Outline,
  qualifiedName,
  type Resolver,
  type Skim,
} from "./language.ts";
import { nearest } from "./tree_paths.ts";
import {
  childrenOf,
  descendantsOf,
  fieldText,
  type Node,
  spanOf,
  treeSitterParser,
} from "./tree_sitter.ts";

/** A package and then a type or a star, in an import or anywhere else. */
const QUALIFIED = /(?<![\w.])(?:[a-z_]\w*\.)+(?:[A-Z]\w*|\*)/g;

const KINDS: Readonly<Record<string, SymbolKind>> = {
  class_declaration: "class",
  record_declaration: "class",
  enum_declaration: "class",
  interface_declaration: "type",
  annotation_type_declaration: "type",
  method_declaration: "method",
  constructor_declaration: "method",
};

export const language: Language = {
  skim(text) {
    const scope = /^\s*package\s+([\w.]+)\s*;/m.exec(text)?.[1] ?? "";
    return {
      scope,
      imports: [{ module: scope }, ...[...new Set(text.match(QUALIFIED))].map(split)],
    };
  },
  loadParser: () => treeSitterParser("java", outline),
  resolver: (_snapshot, skims) => Promise.resolve(resolverFor(skims)),
};

/** By convention the package ends where a capital begins: `a.b.C.D` is `C` in `a.b`. */
function split(qualified: string): Import {
  const [, module = "", name] = /^(.*?)\.(?:([A-Z]\w*)|\*|\w+$)/.exec(qualified) ?? [];
  return { module, name };
}

function outline(root: Node): Outline {
  const definitions = definitionsIn(root);
  const statements = Map.groupBy(childrenOf(root), ({ type }) => type);
  const written = (type: string): string[] =>
    (statements.get(type) ?? []).map(({ text }) =>
      text.replace(/^[^]*\b(?:package|import(?:\s+static)?)\s|[\s;]/g, "")
    );
  const imported = written("import_declaration");
  const wildcards = imported.map(split).filter(({ name }) => !name).map(({ module }) => module);

  const body = childrenOf(root).filter(({ type }) => type !== "import_declaration");
  const inBody = (...types: string[]): Node[] =>
    body.flatMap((node) => descendantsOf(node, ...types));
  const inFull = inBody("scoped_type_identifier", "scoped_identifier", "field_access")
    .flatMap(({ text }) => /^(?:[a-z_]\w*\.)+[A-Z]\w*$/.exec(text) ?? []);
  const taken = new Set([
    ...imported.map((name) => name.split(".").at(-1)),
    ...definitions.map(({ name }) => name),
  ]);
  const simple = new Set(
    inBody("type_identifier", "identifier")
      .filter((node) => /^[A-Z]/.test(node.text) && node.previousSibling?.type !== ".")
      .map(({ text }) => text)
      .filter((name) => !taken.has(name)),
  );

  const [own = ""] = written("package_declaration");
  return {
    imports: [
      ...[...imported, ...inFull].map(split).filter(({ name }) => name),
      ...[own, ...wildcards].flatMap((module) => [...simple].map((name) => ({ module, name }))),
    ],
    definitions,
    offers: offersOf(definitions),
  };
}

function definitionsIn(body: Node | null, owner?: string): Definition[] {
  return childrenOf(body).flatMap((node): Definition[] => {
    if (node.type === "enum_body_declarations") return definitionsIn(node, owner);
    const [kind, name] = [KINDS[node.type], fieldText(node, "name")];
    if (!kind) return [];
    const inner = qualifiedName({ owner, name });
    const members = kind === "method" ? [] : definitionsIn(node.childForFieldName("body"), inner);
    return [{ name, kind, owner, ...spanOf(node) }, ...members];
  });
}

function resolverFor(skims: ReadonlyMap<string, Skim>): Resolver {
  const packages = Map.groupBy(skims.keys(), (path) => skims.get(path)?.scope);
  const types = Map.groupBy(skims.keys(), (path) => `${skims.get(path)?.scope}.${fileName(path)}`);
  return (from, { module, name }) => {
    const homes = types.get(`${module}.${name}.java`);
    if (homes) return { paths: nearest(from, homes), name };
    // A type that is not public may stand in a file of another name.
    const paths = packages.get(module);
    return paths && { paths, name, byName: name !== undefined };
  };
}
