/** Go imports a folder, and files of one package need no import, so files are linked by name. */
import { remember } from "../../base/collections.ts";
import { folderOf } from "../../base/paths.ts";
import type { Snapshot } from "../../git/snapshot.ts";
import type { Tree } from "../../syntax/tree.ts";
import { asFolder, bareCode, joined, nearest, readConfigs } from "../imports.ts";
import type { Import, Resolver, Skim } from "../imports.ts";

const OWN_PACKAGE = ".";
/** A manifest's own module, or another that it replaces with a folder. */
const HOME = /^module\s+"?([^\s"]+)|(\S+)(?:[ \t]+v\S+)?[ \t]*=>[ \t]*(\.\S*)/gm;
/** Packages defined these until Go did, so their definitions can go and leave nothing dangling. */
const NEWLY_BUILT_IN = new Set(["any", "comparable", "min", "max", "clear"]);
/** Names that a function binds, and that so may hide the package's: `a, b :=`, `var a`, `(a int`. */
const LOCALS = /\w+(?:, \w+)*(?= :=)|(?<=\t(?:var|const) |[(,]\s*)\w+(?:, \w+)*(?= [*\w[.=])/g;
/** The name of a field or of a method, where it is declared, is no use of the package's. */
const USED = /(?<![\w.]|\.\s+|^func \([^)]*\) )\w+\b(?!(?<=^\t+\w+) +[*\w[])/gm;

export function skim(text: string): Skim {
  const code = text.replace(/\/\/.*|\/\*[^]*?(?:\*\/|$)/g, "");
  const imports = [{ module: OWN_PACKAGE }, ...specsIn(code)];
  return { scope: /^package\s+(\S+)/m.exec(code)?.[1], imports };
}

function specsIn(code: string): { alias?: string; module: string }[] {
  const blocks = code.match(/(?<=^import)\s*(?:\([^)]*\)|.*)/gm)?.join("\n") ?? "";
  const specs = blocks.matchAll(/(?:([\w.]+) +)?["`]([^\s"`]+)["`]/g);
  return Array.from(specs, ([, alias, module = ""]) => ({ alias, module }));
}

export function importsIn(tree: Tree): Import[] {
  const code = bareCode(tree);
  const selections = [...code.matchAll(/(?<=(?<![\w.])(\w+)|)\.\s*(\w+)/g)];
  const methods = new Set(selections.map(([, , name = ""]) => name));
  const qualified = Map.groupBy(selections.filter(([, left]) => left), ([, left]) => left);
  // A file's own types stay in, for the sake of their methods in other files.
  const own = tree.definitions.flatMap((one) => one.kind === "type" || one.owner ? [] : one.name);
  const locals = new Set([...code.match(LOCALS)?.join(", ").split(", ") ?? [], ...own]);
  const free = new Set(code.match(USED)).difference(locals).difference(NEWLY_BUILT_IN);
  const take = (module: string, names: Iterable<string>): Import[] =>
    [...new Set(names)].map((name) => ({ module, name, methods }));

  return specsIn(tree.code).flatMap(({ module, alias }) => {
    if (alias === "_") return [{ module }];
    if (alias === ".") return take(module, free);
    // A package need not be named after its folder. If no selector says it is, any may be its.
    const uses = qualified.get(alias ?? module.replace(/\/v\d+$/, "").replace(/.*\//, "")) ??
      [...qualified.values()].flat();
    return take(module, uses.map(([, , name = ""]) => name));
  }).concat(take(OWN_PACKAGE, free));
}

function modulesIn(manifest: string, path: string): { name: string; folder: string }[] {
  return Array.from(manifest.matchAll(HOME), ([, own, replaced = "", to = "."]) => (
    { name: own ?? replaced, folder: joined(folderOf(path), to) }
  ));
}

export async function resolver(snapshot: Snapshot, skims: Map<string, Skim>): Promise<Resolver> {
  const manifests = await readConfigs(snapshot, /(?:^|\/)go\.(?:mod|work)$/, modulesIn);
  const modules = [...manifests.values()].flat();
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
      .map(({ name, folder }) => asFolder(joined(folder, `.${module.slice(name.length)}`)))
      .filter((folder) => folders.has(folder));
    return nearest(from, [...new Set(homes)])
      .flatMap((folder) => folders.get(folder) ?? [])
      .filter((path) => !isTest(path) || folderOf(path) === beside);
  }

  const known = new Map<string, string[]>();
  return (from, { module, name }) => {
    const key = [folderOf(from), skims.get(from)?.scope, isTest(from), module].join("\0");
    const paths = remember(known, key, () => filesOf(from, module));
    return { paths, name, byName: name !== undefined };
  };
}
