/** Java finds a type by its package line, and types of one package need no import. */
import { fileName } from "../../base/paths.ts";
import { childrenOf, descendantsOf, type Node } from "../../syntax/tree_sitter/nodes.ts";
import type { TreeSyntax } from "../../syntax/tree_sitter/parser.ts";
import {
  type Import,
  type ImportSystem,
  offersOf,
  type Outline,
  type Resolver,
  type Skim,
} from "./import_system.ts";
import { nearest } from "./tree_paths.ts";

/** A package and then a type or a star, in an import or anywhere else. */
const QUALIFIED = /(?<![\w.])(?:[a-z_]\w*\.)+(?:[A-Z]\w*|\*)/g;

export const system: ImportSystem<TreeSyntax> = {
  skim(text) {
    const scope = /^\s*package\s+([\w.]+)\s*;/m.exec(text)?.[1] ?? "";
    return {
      scope,
      imports: [{ module: scope }, ...[...new Set(text.match(QUALIFIED))].map(split)],
    };
  },
  outline,
  resolver: (_snapshot, skims) => Promise.resolve(resolverFor(skims)),
};

/** By convention the package ends where a capital begins: `a.b.C.D` is `C` in `a.b`. */
function split(qualified: string): Import {
  const [, module = "", name] = /^(.*?)\.(?:([A-Z]\w*)|\*|\w+$)/.exec(qualified) ?? [];
  return { module, name };
}

function outline({ root, definitions }: TreeSyntax): Outline {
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
    ...definitions().flatMap(({ name, kind }) => kind === "field" ? [] : name),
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
    offers: offersOf(definitions()),
  };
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
