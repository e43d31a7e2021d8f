/** Follows `mod` declarations into a tree of files, and paths through that tree. */
import { parse } from "smol-toml";
import { remember } from "../../../base/caching.ts";
import { folderOf, foldersAbove } from "../../../base/paths.ts";
import type { Snapshot } from "../../../git/snapshot.ts";
import { fieldsOf, stringOf } from "../../../input/loose.ts";
import type { Import, Resolver, Skim, Target } from "../import_system.ts";
import { joined, nearest, pathsLike, readConfigs } from "../tree_paths.ts";

export async function resolver(
  snapshot: Snapshot,
  skims: ReadonlyMap<string, Skim>,
): Promise<Resolver> {
  const crateRoot = await crateFinder(snapshot);

  function declaredFile(from: string, { module, name: path }: Import): string | undefined {
    const folders = [from.replace(/\.rs$/, "/"), folderOf(from)];
    const places = path
      ? [joined(folderOf(from), path)]
      : folders.flatMap((folder) => [`${folder}${module}.rs`, `${folder}${module}/mod.rs`]);
    return places.find((place) => place !== from && snapshot.paths.has(place));
  }

  const children = new Map<string, string>();
  const parents = new Map<string, string>();
  for (const [from, { imports }] of skims) {
    for (const declared of imports.filter(({ declaresOnly }) => declaresOnly)) {
      const file = declaredFile(from, declared);
      if (!file) continue;
      children.set(`${from}::${declared.module}`, file);
      parents.set(file, from);
    }
  }

  function rootOf(file: string): string {
    const line = new Set([file]);
    // A set visits what is added to it, once, so a cycle of declarations ends.
    for (const member of line) line.add(parents.get(member) ?? member);
    return [...line].at(-1) ?? file;
  }

  function step(file: string, segment: string): string | undefined {
    if (segment === "self") return file;
    if (segment === "super") return parents.get(file);
    return segment === "crate" ? rootOf(file) : children.get(`${file}::${segment}`);
  }

  const macros = Map.groupBy(
    [...skims].flatMap(([file, { macros = [] }]) => macros.map((name) => ({ file, name }))),
    ({ name }) => name,
  );

  /** An exported macro is at its crate's root, whichever file defines it. */
  function macroIn(crate: string, name: string): Target | undefined {
    const paths = (macros.get(name) ?? []).map(({ file }) => file).filter((file) =>
      rootOf(file) === crate
    );
    return paths.length > 0 ? { paths: [...new Set(paths)], name } : undefined;
  }

  return (from, imported) => {
    if (imported.module.endsWith("!")) {
      const found = macroIn(rootOf(from), imported.module.slice(0, -1));
      return found?.paths.length === 1 ? found : undefined;
    }
    if (imported.declaresOnly) {
      const file = declaredFile(from, imported);
      return file ? { paths: [file] } : undefined;
    }
    const [first = "", ...rest] = imported.module.split("::");
    let file = step(from, first) ?? crateRoot(from, first);
    if (!file) return undefined;
    for (const name of rest) {
      if (name === "*") return { paths: [file] };
      const next = step(file, name);
      if (!next) return macroIn(file, name) ?? { paths: [file], name };
      file = next;
    }
    // Rust spells out what it takes from a module, so only a glob or a re-export leaves that open.
    return { paths: [file], name: imported.exportedAs ? undefined : "self" };
  };
}

/** Finds the root file of the library in this repository that `from` knows by a name. */
async function crateFinder(
  snapshot: Snapshot,
): Promise<(from: string, name: string) => string | undefined> {
  const manifests = await readConfigs(snapshot, pathsLike(snapshot, /(?:^|\/)Cargo\.toml$/), parse);
  const inCode = (name: unknown): string | undefined => stringOf(name)?.replaceAll("-", "_");
  const libraries = new Map<string, string[]>();
  const renames = new Map<string, string>();

  for (const [path, manifest] of manifests) {
    const [folder, lib] = [folderOf(path), fieldsOf(manifest.lib)];
    const root = joined(folder, stringOf(lib.path) ?? "src/lib.rs");
    for (const name of new Set([lib.name, fieldsOf(manifest.package).name].map(inCode))) {
      if (name && snapshot.paths.has(root)) remember(libraries, name, () => []).push(root);
    }
    const tables = [
      manifest.dependencies,
      manifest["dev-dependencies"],
      fieldsOf(manifest.workspace).dependencies,
    ];
    for (const [key, dependency] of tables.flatMap((table) => Object.entries(fieldsOf(table)))) {
      const real = inCode(fieldsOf(dependency).package);
      if (real) renames.set(`${folder}\0${inCode(key)}`, real);
    }
  }
  return (from, name) => {
    const [real = name] = foldersAbove(from).flatMap((folder) =>
      renames.get(`${folder}\0${name}`) ?? []
    );
    return nearest(from, libraries.get(real) ?? [])[0];
  };
}
