/** Where a script's specifier leads: by path, import map, tsconfig, framework or package. */
import { parse } from "jsonc-parser";
// @ts-types="@types/picomatch"
import picomatch from "picomatch";
import { type Package, resolve } from "resolve.exports";
import { heaviestFirst, remember } from "../../base/collections.ts";
import { folderOf, foldersAbove } from "../../base/paths.ts";
import type { Snapshot } from "../../git/snapshot.ts";
import { fieldsOf, stringOf, stringsOf } from "../../input/read_input.ts";
import { asFolder, joined, nearest, readConfigs, type Resolver, type Target } from "../imports.ts";

/** A JSON file of settings, such as a manifest or a tsconfig. */
interface Config {
  readonly path: string;
  readonly folder: string;
  readonly json: Readonly<Record<string, unknown>>;
}

/** By path. */
type Configs = ReadonlyMap<string, Config>;

const CONFIG_NAMES =
  /(?:^|\/)(?:package|deno|[^/]*(?:import|map)[^/]*)\.jsonc?$|(?:config|base)[^]*\.jsonc?$/;

export async function resolver(snapshot: Snapshot): Promise<Resolver> {
  const configs = await readConfigs(snapshot, CONFIG_NAMES, (text, path): Config => (
    { path, folder: folderOf(path), json: fieldsOf(parse(text)) }
  ));
  const findPackage = packageFinder(configs, await lockedLinks(snapshot));

  const asFile = (place: string): string[] => filesAt(place, snapshot);
  const asFolderEntry = (place: string): string[] => {
    const manifest = configs.get(`${asFolder(place)}package.json`);
    const { types, typings, module, main } = manifest?.json ?? {};
    const entries = stringsOf([types, typings, module, main]).map((entry) => joined(place, entry));
    const places = entries.flatMap((entry) => [entry, `${entry}/index`]);
    return firstOf([...places, joined(place, "index")], asFile);
  };
  const locate = (place: string) => firstOf([asFile, asFolderEntry], (read) => read(place));

  function find(from: string, specifier: string): Target {
    const folder = folderOf(from);
    if (/^\.\.?(?:\/|$)/.test(specifier)) {
      const namesFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
      return { paths: (namesFolder ? asFolderEntry : locate)(joined(folder, specifier)) };
    }
    const [mapped, mapFolder] = importMapped(configs, from, specifier) ?? [specifier, folder];
    if (mapped.startsWith(".")) return { paths: locate(joined(mapFolder, mapped)) };

    const manifests = above(configs, from, "package.json");
    const [own] = manifests;
    const top = own?.folder ?? "";
    const paths = firstOf([
      ...tsconfigPlaces(configs, from, specifier),
      ...own && specifier.startsWith("#") ? packagePlaces(own, specifier) : [],
      ...aliased(manifests, specifier).map((path) => joined(top, path)),
      // A development server takes a page's `/src/main.ts` from the project's top.
      ...specifier.startsWith("/") ? [folder, top].map((one) => joined(one, `.${specifier}`)) : [],
    ], locate);
    if (paths.length > 0) return { paths };

    const [name, subpath] = splitPackage(mapped);
    const home = findPackage(from, name);
    const entry = firstOf(home ? placesWithSource(home, subpath) : [], locate);
    return { paths: entry, unbuilt: entry.length > 0 ? undefined : home?.folder };
  }

  const known = new Map<string, Target>();
  const resolve: Resolver = (from, { module, name }) => {
    const specifier = module.replace(/\?.*/s, "");
    const key = `${folderOf(from)}\0${specifier}`;
    return { ...remember(known, key, () => find(from, specifier)), name };
  };
  return Object.assign(resolve, { blindSpotOf: (path: string) => autoImport(configs, path) });
}

function firstOf<T>(candidates: readonly T[], files: (candidate: T) => string[]): string[] {
  return candidates.values().map(files).find((found) => found.length > 0) ?? [];
}

// Files.

/** What an import's own ending may stand for, in the compiler's order. */
const ENDINGS: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx", ".d.ts", ".js", ".jsx"],
  ".jsx": [".tsx", ".ts", ".d.ts", ".jsx"],
  ".mjs": [".mts", ".d.mts", ".mjs"],
  ".cjs": [".cts", ".d.cts", ".cjs"],
};
const IMPLIED = ".ts .tsx .d.ts .js .jsx .mts .mjs .cts .cjs .json .vue .svelte".split(" ");

/** React Native picks one of these for each build, so an import is one of all. */
const PLATFORMS = [".ios", ".android", ".native", ".web"]
  .flatMap((platform) => [".ts", ".tsx", ".js", ".jsx"].map((ending) => platform + ending));

/** Declarations describe the file beside them, so an import of one is an import of both. */
function filesAt(place: string, { paths }: Snapshot): string[] {
  const existing = (stem: string, endings: readonly string[]): string[] =>
    endings.map((ending) => stem + ending).filter((path) => paths.has(path));
  const [, stem = place, ending = ""] = /^(.*)(\.[cm]?jsx?)$/s.exec(place) ?? [];
  const files = [...existing(stem, ENDINGS[ending] ?? [ending]), ...existing(place, IMPLIED)];
  const isDeclared = /\.d\.[cm]?ts$/.test(files[0] ?? "");
  return [...files.slice(0, isDeclared ? 2 : 1), ...existing(place, PLATFORMS)];
}

// Configs that map a specifier.

/** The configs with these names in the folders above a file, nearest first. */
function above(configs: Configs, file: string, ...names: string[]): Config[] {
  const paths = foldersAbove(file).flatMap((folder) => names.map((name) => folder + name));
  return paths.flatMap((path) => configs.get(path) ?? []);
}

/** A pointer is a path, or a package of this repository and a path inside it. */
function pointedAt(configs: Configs, from: Config, pointers: unknown): Config[] {
  return stringsOf(pointers).flatMap((pointer) => {
    const [name, subpath] = splitPackage(pointer);
    const homes = configs.values().filter(({ json }) => json.name === name);
    const inHomes = pointer.startsWith(".") ? [] : homes.map((one) => joined(one.folder, subpath));
    return [joined(from.folder, pointer), ...inHomes]
      .flatMap((path) => [path, `${path}.json`, joined(path, "tsconfig.json")])
      .flatMap((path) => configs.get(path) ?? []).slice(0, 1);
  });
}

/** The places that the nearest tsconfig or jsconfig gives a specifier, best first. */
function tsconfigPlaces(configs: Configs, from: string, specifier: string): string[] {
  const [own] = above(configs, from, "tsconfig.json", "jsconfig.json");
  if (!own) return [];
  // A solution file has no options of its own, only references to those that do.
  const references = [own.json.references].flat().map((reference) => fieldsOf(reference).path);
  return [own, ...pointedAt(configs, own, references)].flatMap((project) => {
    const [baseUrl, paths] = ["baseUrl", "paths"].map((name) =>
      lineage(configs, project)
        .map(({ json, folder }) => ({ value: fieldsOf(json.compilerOptions)[name], folder }))
        .find(({ value }) => value !== undefined)
    );
    const base = baseUrl && joined(baseUrl.folder, stringOf(baseUrl.value) ?? ".");
    const mapped = matchPattern(fieldsOf(paths?.value), specifier).map((target) =>
      target.startsWith("${configDir}")
        ? joined(project.folder, target.replace("${configDir}", "."))
        : joined(base ?? paths?.folder ?? "", target)
    );
    return base === undefined ? mapped : [...mapped, joined(base, specifier)];
  });
}

/** A config and all that it extends, the one that wins first. */
function lineage(configs: Configs, config: Config, below: readonly Config[] = []): Config[] {
  if (below.includes(config)) return [];
  const parents = pointedAt(configs, config, config.json.extends).reverse();
  return [config, ...parents.flatMap((parent) => lineage(configs, parent, [...below, config]))];
}

/** An exact key wins, and then the pattern with the longest start. */
function matchPattern(paths: Config["json"], specifier: string): string[] {
  if (Object.hasOwn(paths, specifier)) return stringsOf(paths[specifier]);
  for (const key of heaviestFirst(Object.keys(paths), (key) => key.indexOf("*"))) {
    const [start = "", end] = key.split("*");
    if (end === undefined || !specifier.startsWith(start) || !specifier.endsWith(end)) continue;
    const middle = specifier.slice(start.length, specifier.length - end.length);
    return stringsOf(paths[key]).map((target) => target.replace("*", () => middle));
  }
  return [];
}

/** What Deno's import maps turn a specifier into, and the folder of the map that does. */
function importMapped(configs: Configs, from: string, specifier: string): [string, string] | void {
  const longestFirst = (table: unknown) =>
    heaviestFirst(Object.entries(fieldsOf(table)), ([key]) => key.length);
  const maps = above(configs, from, "deno.json", "deno.jsonc")
    .flatMap((own) => [own, ...pointedAt(configs, own, own.json.importMap)]);
  for (const { folder, json } of maps) {
    const scoped = longestFirst(json.scopes)
      .flatMap(([scope, own]) => from.startsWith(asFolder(joined(folder, scope))) ? own : []);
    for (const [key, target] of [...scoped, json.imports].flatMap(longestFirst)) {
      if (key !== specifier && !specifier.startsWith(key.replace(/\/?$/, "/"))) continue;
      return [(stringOf(target) ?? "") + specifier.slice(key.length), folder];
    }
  }
}

// Frameworks.

/** A package that a project depends on, an alias, and the folders that it may stand for. */
const ALIASES: readonly (readonly [needs: RegExp, alias: RegExp, folders: readonly string[]])[] = [
  [/(?:)/, /^\$lib(?=\/|$)/, ["src/lib"]],
  [/^nuxt/, /^(?:~~|@@)(?=\/)/, ["."]],
  [/^nuxt/, /^[~@](?=\/)/, ["app", "src", "."]],
  [/^nuxt/, /^#shared(?=\/)/, ["shared"]],
  [/^@docusaurus\//, /^@site(?=\/)/, ["."]],
  [/^(?:vue|@vue\/cli-service|quasar|umi)$/, /^@(?=\/)/, ["src"]],
];

/** The packages that import by themselves, and the files that they may take. */
const AUTO_IMPORT = {
  by: /^nuxt|^unplugin-(?:auto-import|vue-components)$/,
  of: /(?:^|\/)(?:components|composables|hooks|utils|stores|layouts|middleware|plugins|shared)\//,
};

/** A manifest's dependencies of every sort, to their versions. The ordinary sort wins. */
function dependenciesOf({ json }: Config): Config["json"] {
  const tables = [json.optionalDependencies, json.peerDependencies, json.devDependencies];
  return Object.assign({}, ...[...tables, json.dependencies].map(fieldsOf));
}

const needsOf = (manifest: Config): string[] => ["", ...Object.keys(dependenciesOf(manifest))];

/** The paths from the project's top that a framework's alias may stand for. */
function aliased(manifests: readonly Config[], specifier: string): string[] {
  return ALIASES.filter(([needs, alias]) =>
    alias.test(specifier) && manifests.flatMap(needsOf).some((name) => needs.test(name))
  ).flatMap(([, alias, folders]) => folders.map((folder) => specifier.replace(alias, folder)));
}

/** Says which package may import a file with no statement to show for it. */
function autoImport(configs: Configs, path: string): string | undefined {
  const needs = above(configs, path, "package.json").flatMap(needsOf);
  const name = needs.find((name) => AUTO_IMPORT.by.test(name) && AUTO_IMPORT.of.test(path));
  return name && `${name} imports by itself`;
}

// The packages that live in the repository.

/** `@a/b/c` is `./c` in the package `@a/b`. A registry's prefix and a version are dropped. */
function splitPackage(specifier: string): [name: string, subpath: string] {
  const [, name = "", rest = ""] =
    /^(?:(?:jsr|npm):\/?)?((?:@[^/]+\/)?[^/@]*)(?:@[^/]*)?(.*)$/s.exec(specifier) ?? [];
  return [name, `.${rest}`];
}

/** Makes a function that finds the package which a file means by a name. */
function packageFinder(configs: Configs, links: ReadonlyMap<string, string>) {
  const manifests = configs.values().filter(({ path }) => /(?:package|deno)\.jsonc?$/.test(path));
  const byName = Map.groupBy(manifests, ({ json }) => json.name);

  return (from: string, name: string): Config | undefined => {
    const roots = above(configs, from, "package.json", "deno.json", "deno.jsonc");
    const namesakes = byName.get(name) ?? [];
    const nearestOf = (all: Config[]) =>
      configs.get(nearest(from, all.map((one) => one.path))[0] ?? "");
    for (const root of roots) {
      const [folder, version] = [root.folder, stringOf(dependenciesOf(root)[name]) ?? ""];
      const [, link = links.get(`${folder}\0${name}`)] =
        /^(?:link|file|portal|workspace(?=:\.)):(.*)/.exec(version) ?? [];
      if (link !== undefined) return configs.get(joined(folder, `${link}/package.json`));
      if (version.startsWith("workspace:")) return nearestOf(namesakes);
    }
    // A package that merely has the name, as a test's fixture may, is not the one that is installed.
    const offers = (root: Config, one: Config) =>
      root === one && one.json.exports !== undefined || isMember(root, one);
    return nearestOf(namesakes.filter((one) => roots.some((root) => offers(root, one))));
  };
}

function isMember({ folder, json }: Config, candidate: Config): boolean {
  const { workspaces, workspace } = json;
  const globs = [workspaces, fieldsOf(workspaces).packages, workspace, fieldsOf(workspace).members];
  const places = globs.flatMap(stringsOf).map((glob) => `${asFolder(joined(folder, glob))}*`);
  return picomatch.isMatch(candidate.path, places, { dot: true });
}

const LARGEST_LOCKFILE = 32 * 1024 * 1024;
const MEMBER = /^ {2}'?([^\s']+)'?:\s*\n((?: {4}.*\r?\n)*)/gm;
const LINK = /^ {6}'?([^\s']+)'?:(?:\s+specifier: .*\s+version:)? link:(\S+)/gm;

/** By a package's folder and a name that it imports, where pnpm's lockfile links that to. */
async function lockedLinks(snapshot: Snapshot): Promise<Map<string, string>> {
  const links = new Map<string, string>();
  const lockfiles = [...snapshot.paths].filter((path) => /(?:^|\/)pnpm-lock\.yaml$/.test(path));
  await snapshot.read(lockfiles, (path, text) => {
    const [importers = ""] = /^importers:[^]*?(?=^\S|$(?![^]))/m.exec(text) ?? [];
    for (const [, member = "", own = ""] of importers.matchAll(MEMBER)) {
      for (const [, name, link = ""] of own.matchAll(LINK)) {
        links.set(`${asFolder(joined(folderOf(path), member))}\0${name}`, link);
      }
    }
  }, LARGEST_LOCKFILE);
  return links;
}

/** Tried in turn until one leads to a file that git holds, so source comes before build output. */
const CONDITIONS = [
  { conditions: ["source", "development", "types"] },
  {},
  { require: true },
  { browser: true },
];

/** The places that a package gives `.`, `./subpath` or `#private`. */
function packagePlaces({ folder, json }: Config, entry: string): string[] {
  if (!entry.startsWith("#") && json.exports === undefined) return [joined(folder, entry)];
  const manifest = { ...json, name: stringOf(json.name) ?? "" } as Package;
  return CONDITIONS.flatMap((options) => {
    try {
      return resolve(manifest, entry, options)?.map((target) => joined(folder, target)) ?? [];
    } catch {
      // The package does not export it under these conditions.
      return [];
    }
  });
}

const BUILT =
  /^(?:(?:dist|build|out|lib|esm?|cjs|types)[\w-]*\/)+(?:src\/)?(.*?)(?:\.(?:esm|cjs|min|d))*(?:\.[cm]?[jt]s)?$/;

/** A package's places, and then where their source usually is. Svelte's starts from `src/lib`. */
function placesWithSource(home: Config, entry: string): string[] {
  const { folder, json: { types, module, main, svelte } } = home;
  const places = packagePlaces(home, entry);
  const mains = entry === "." ? stringsOf([types, module, main]) : [];
  const stems = [...places, ...mains.map((one) => joined(folder, one))]
    .flatMap((output) => BUILT.exec(output.slice(folder.length))?.[1] ?? []);
  const roots = [...svelte ? ["src/lib"] : [], "src", "src/lib", "source"];
  const sourcesOf = (stem: string) => roots.map((root) => joined(folder + root, stem));
  return stems.length > 0 ? [...places, ...[...stems, entry].flatMap(sourcesOf)] : places;
}
