/** Go imports a folder, and files of one package need no import, so files are linked by name. */
import { remember } from "../../base/caching.ts";
import { folderOf } from "../../base/paths.ts";
import type { Snapshot } from "../../git/snapshot.ts";
import type { Definition } from "../../syntax/syntax.ts";
import { childrenOf, descendantsOf, fieldText, type Node } from "../../syntax/tree_sitter/nodes.ts";
import type { TreeSyntax } from "../../syntax/tree_sitter/parser.ts";
import {
  type Import,
  type ImportSystem,
  offersOf,
  type Outline,
  type Resolver,
  type Skim,
} from "./import_system.ts";
import { asFolder, joined, nearest, pathsLike, readConfigs } from "./tree_paths.ts";

const OWN_PACKAGE = ".";
/** Packages defined these until Go did, so their definitions can go and leave nothing dangling. */
const NEWLY_BUILT_IN = ["any", "comparable", "min", "max", "clear"];

export const system: ImportSystem<TreeSyntax> = {
  skim(text) {
    const code = text.replace(/\/\/.*|\/\*[^]*?\*\//g, "");
    const blocks = code.match(/^import\s*(?:\([^)]*\)|.*)/gm) ?? [];
    const modules = blocks.flatMap((block) => block.match(/(?<=["`])[^\s"`]+(?=["`])/g) ?? []);
    return {
      scope: /^package\s+(\S+)/m.exec(code)?.[1],
      imports: [OWN_PACKAGE, ...modules].map((module) => ({ module })),
    };
  },
  outline,
  resolver,
};

function outline({ root, definitions }: TreeSyntax): Outline {
  return { imports: importsIn(root, definitions()), offers: offersOf(definitions()) };
}

function importsIn(root: Node, own: readonly Definition[]): Import[] {
  const selections = descendantsOf(root, "selector_expression", "qualified_type")
    .map((node) => ({ left: node.firstNamedChild, right: node.lastNamedChild }));
  const qualified = Map.groupBy(
    selections.filter(({ left }) => left?.type.endsWith("identifier")),
    ({ left }) => left?.text,
  );
  const afterDot = new Set(selections.map(({ right }) => right?.startIndex));
  const methods = new Set(selections.map(({ right }) => right?.text ?? ""));
  // Its own types stay in, for the sake of their methods in other files.
  const ownNames = own.filter(({ kind, owner }) => kind !== "type" && !owner).map(({ name }) =>
    name
  );
  const locals = new Set([...localNames(root), ...ownNames, ...NEWLY_BUILT_IN]);
  const free = new Set(
    descendantsOf(root, "identifier", "type_identifier")
      .filter(({ startIndex }) => !afterDot.has(startIndex))
      .map(({ text }) => text)
      .filter((name) => !locals.has(name)),
  );

  const take = (module: string, names: Iterable<string>): Import[] =>
    [...new Set(names)].map((name) => ({ module, name, methods }));

  return descendantsOf(root, "import_spec").flatMap((spec) => {
    const [module, alias] = [fieldText(spec, "path").slice(1, -1), fieldText(spec, "name")];
    if (alias === "_") return [{ module }];
    if (alias === ".") return take(module, free);
    // A package need not be named after its folder. If no selector says it is, any may be its.
    const uses = qualified.get(alias || module.replace(/\/v\d+$/, "").split("/").at(-1)) ??
      [...qualified.values()].flat();
    return take(module, uses.map(({ right }) => right?.text ?? ""));
  }).concat(take(OWN_PACKAGE, free));
}

/** Names that some function in the file binds, and that so may hide the package's. */
function localNames(root: Node): Set<string> {
  const binders = childrenOf(root).filter(({ type }) => /^(?:function|method)_/.test(type)).flatMap(
    (body) =>
      descendantsOf(
        body,
        "parameter_declaration",
        "var_spec",
        "const_spec",
        "short_var_declaration",
        "range_clause",
      ),
  );
  return new Set(
    binders
      .flatMap((binder) => childrenOf(binder.childForFieldName("left") ?? binder))
      .filter(({ type }) => type === "identifier")
      .map(({ text }) => text),
  );
}

async function resolver(snapshot: Snapshot, skims: ReadonlyMap<string, Skim>): Promise<Resolver> {
  const manifests = await readConfigs(
    snapshot,
    pathsLike(snapshot, /(?:^|\/)go\.(?:mod|work)$/),
    String,
  );
  const modules = [...manifests].flatMap(([path, text]) => [
    ...[...text.matchAll(/^module\s+"?([^\s"]+)/gm)].map(([, name]) => ({
      name,
      folder: folderOf(path),
    })),
    ...[...text.matchAll(/(\S+)(?:[ \t]+v\S+)?[ \t]*=>[ \t]*(\.\S*)/g)]
      .map(([, name, to = ""]) => ({ name, folder: asFolder(joined(folderOf(path), to)) })),
  ]);
  const folders = Map.groupBy(skims.keys(), folderOf);
  const isTest = (path: string): boolean => path.endsWith("_test.go");

  function filesOf(from: string, module: string): string[] {
    const beside = folderOf(from);
    if (module === OWN_PACKAGE) {
      return (folders.get(beside) ?? []).filter((path) =>
        skims.get(path)?.scope === skims.get(from)?.scope && (isTest(from) || !isTest(path))
      );
    }
    const homes = modules
      .filter(({ name }) => `${module}/`.startsWith(`${name}/`))
      .map(({ name = "", folder }) => asFolder(joined(folder, `.${module.slice(name.length)}`)))
      .filter((folder) => folders.has(folder));
    return nearest(from, [...new Set(homes)])
      .flatMap((folder) => folders.get(folder) ?? [])
      .filter((path) => !isTest(path) || folderOf(path) === beside);
  }

  const known = new Map<string, string[]>();
  return (from, { module, name }) => {
    const key = [folderOf(from), skims.get(from)?.scope, isTest(from), module].join("\0");
    const paths = remember(known, key, () => filesOf(from, module));
    return paths.length > 0 ? { paths, name, byName: name !== undefined } : undefined;
  };
}
