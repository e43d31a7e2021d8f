/** Rust follows `mod` declarations into a tree of files, and paths through that tree. */
import { parse } from "smol-toml";
import { remember } from "../../base/collections.ts";
import { folderOf, foldersAbove } from "../../base/paths.ts";
import type { Snapshot } from "../../git/snapshot.ts";
import { fieldsOf, stringOf } from "../../input/read_input.ts";
import type { Tree } from "../../syntax/tree.ts";
import { bareCode, joined, nearest, readConfigs } from "../imports.ts";
import type { Import, Resolver, Skim } from "../imports.ts";

const USE = /(\bpub(?:\([^)]*\))? )?\b(?:use|extern\s+crate)\s+([^;]+);/g;
const USE_TOKEN = /[\w\P{ASCII}]+|[{},*]/gu;
const MODULE =
  /(?:#\[path\s*=\s*"([^"]+)"\]\s*(?:#\[[^\]]*\]\s*)*)?(?:pub(?:\([^)]*\))?\s+)?\bmod\s+(?:r#)?(\w+)\s*;/g;
/** A path that starts with a module, wherever it stands: no `use` is needed to name a thing. */
const PATH = /(?<![\w:])[a-z_]\w*(?:::\w+)+/g;
const MACRO = { defined: /(?<=\bmacro_rules!\s*)\w+/g, called: /(?<![\w:])\w+!(?=\s*[([{])/g };

export function skim(text: string): Skim {
  const code = text.replace(/^[ \t]*\/\/.*/gm, "");
  // Only a parser knows how many inline modules a `super` has to climb out of.
  const readings = pathsIn(code).flatMap(({ segments }) =>
    [0, 1, 2].map((depth) => fromFile(segments, depth))
  );
  const modules = [...new Set([...readings, ...code.match(MACRO.called) ?? []])];
  const imports = [...declarationsIn(code), ...modules.map((module) => ({ module }))];
  return { imports, macros: code.match(MACRO.defined) ?? [] };
}

export function importsIn(tree: Tree): Import[] {
  const [code, inline] = [bareCode(tree), tree.definitions.filter(({ kind }) => kind === "module")];
  // A module's children can reach even its private imports.
  const hasChildren = /(?:^|\/)(?:mod|lib|main)\.rs$/.test(tree.path);
  const used = pathsIn(code).map(({ segments, binds, isPublic, at }): Import => {
    const depth = inline.filter(({ start, end }) => start < at && at < end).length;
    const passesOn = depth === 0 && (hasChildren || isPublic);
    return { module: fromFile(segments, depth), exportedAs: passesOn ? binds : undefined };
  });
  const called = [...new Set(code.match(MACRO.called))].map((module) => ({ module }));
  return [...declarationsIn(tree.code), ...used, ...called];
}

/** Each `mod x;`, with the file that a `#[path]` gives it as its name. */
function declarationsIn(code: string): Import[] {
  const found = [...code.matchAll(MODULE)];
  return found.map(([, name, module = ""]) => ({ module, name, declaresOnly: true }));
}

/** A path that a file spells in full. In a `use`, it binds a name, or `*`. */
interface Use {
  readonly segments: readonly string[];
  readonly at: number;
  readonly binds?: string;
  readonly isPublic?: boolean;
}

function pathsIn(code: string): Use[] {
  const uses = [...code.matchAll(USE)].flatMap(({ 1: modifier, 2: tree = "", index: at }) =>
    expandUse(tree).map((words): Use => {
      const alias = words.at(-2) === "as" ? words.splice(-2)[1] : undefined;
      const segments = words.length > 1 && words.at(-1) === "self" ? words.slice(0, -1) : words;
      return { segments, at, binds: alias ?? segments.at(-1), isPublic: Boolean(modifier) };
    })
  );
  const bound = new Map(uses.toReversed().map(({ binds, segments }) => [binds, segments]));
  const outside = code.replace(USE, ({ length }) => " ".repeat(length));
  const elsewhere = outside.matchAll(PATH).map(({ 0: path, index: at }) => {
    const [first = "", ...rest] = path.split("::");
    return { segments: [...bound.get(first) ?? [first], ...rest], at };
  });
  return [...uses, ...elsewhere];
}

/** Flattens the braces of a `use`: `a::{b, c as d}` gives `a b` and `a c as d`. */
function expandUse(tree: string): string[][] {
  const [leaves, prefixes]: [string[][], string[][]] = [[], []];
  let words: string[] = [];
  for (const token of `${tree},`.replace(/\/\/.*|\br#/g, "").match(USE_TOKEN) ?? []) {
    if (token === "{") prefixes.push(words);
    else if (token !== "," && token !== "}") words = [...words, token];
    else if (words.length > 0) leaves.push([...prefixes.flat(), ...words]);
    if (token === "}") prefixes.pop();
    if ("{},".includes(token)) words = [];
  }
  return leaves;
}

/** A path inside `depth` inline modules, as it would be written at the top of the file. */
function fromFile(segments: readonly string[], depth: number): string {
  const supers = segments.findIndex((segment) => segment !== "super");
  const climbed = Math.min(depth, supers < 0 ? segments.length : supers);
  const rest = segments.slice(climbed);
  return (climbed > 0 && rest[0] !== "super" ? ["self", ...rest] : rest).join("::");
}

export async function resolver(snapshot: Snapshot, skims: Map<string, Skim>): Promise<Resolver> {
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

  // An exported macro is at its crate's root, whichever file defines it.
  const macros = new Map<string, string[]>();
  for (const [file, { macros: names }] of skims) {
    for (const name of new Set(names)) {
      remember(macros, `${rootOf(file)}::${name}`, () => []).push(file);
    }
  }

  return (from, imported) => {
    if (imported.module.endsWith("!")) {
      const name = imported.module.slice(0, -1);
      const paths = macros.get(`${rootOf(from)}::${name}`);
      return paths?.length === 1 ? { paths, name } : undefined;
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
      if (!next) return { paths: macros.get(`${file}::${name}`) ?? [file], name };
      file = next;
    }
    // Rust spells out what it takes from a module, so only a glob or a re-export leaves that open.
    return { paths: [file], name: imported.exportedAs ? undefined : "self" };
  };
}

/** Finds the root file of the library in this repository that `from` knows by a name. */
async function crateFinder(snapshot: Snapshot) {
  const manifests = await readConfigs(snapshot, /(?:^|\/)Cargo\.toml$/, (text) => parse(text));
  const inCode = (name: unknown): string | undefined => stringOf(name)?.replaceAll("-", "_");
  const libraries = new Map<string, string[]>();
  const renames = new Map<string, string>();

  for (const [path, manifest] of manifests) {
    const [folder, lib] = [folderOf(path), fieldsOf(manifest.lib)];
    const root = joined(folder, stringOf(lib.path) ?? "src/lib.rs");
    for (const name of new Set([lib.name, fieldsOf(manifest.package).name].map(inCode))) {
      if (name && snapshot.paths.has(root)) remember(libraries, name, () => []).push(root);
    }
    const tables = [manifest, fieldsOf(manifest.workspace)]
      .flatMap((own) => [own.dependencies, own["dev-dependencies"]]);
    for (const [key, dependency] of tables.flatMap((table) => Object.entries(fieldsOf(table)))) {
      const real = inCode(fieldsOf(dependency).package);
      if (real) renames.set(`${folder}\0${inCode(key)}`, real);
    }
  }
  return (from: string, name: string): string | undefined => {
    const [real = name] = foldersAbove(from).flatMap((top) => renames.get(`${top}\0${name}`) ?? []);
    return nearest(from, libraries.get(real) ?? [])[0];
  };
}
