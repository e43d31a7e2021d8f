/** What tells JavaScript tools where a bare specifier leads: tsconfig, import maps and frameworks. */
import { parse } from "jsonc-parser";
import { folderOf, foldersAbove } from "../../base/paths.ts";
import type { Snapshot } from "../../git/snapshot.ts";
import { fieldsOf, stringOf, stringsOf } from "../../input/loose.ts";
import { asFolder, joined, readConfigs } from "../imports.ts";

type Config = Readonly<Record<string, unknown>>;

export interface Located {
  readonly path: string;
  readonly folder: string;
  readonly config: Config;
}

const USUAL =
  /(?:^|\/)(?:package|deno|[^/]*(?:import|map)[^/]*)\.jsonc?$|(?:config|base)[^]*\.jsonc?$/;

export class Configs {
  private constructor(readonly all: ReadonlyMap<string, Located>) {}

  static async read(snapshot: Snapshot): Promise<Configs> {
    const read = await readConfigs(snapshot, USUAL, (text) => fieldsOf(parse(text)));
    return new Configs(
      new Map([...read].map(([path, config]) => [path, { path, folder: folderOf(path), config }])),
    );
  }

  /** The files with these names in the folders above a file, nearest first. */
  above(file: string, ...names: string[]): Located[] {
    return foldersAbove(file).flatMap((folder) =>
      names.flatMap((name) => this.all.get(folder + name) ?? [])
    );
  }

  /** The files that `from` points at with these words. */
  follow(from: Located, pointers: readonly string[]): Located[] {
    return pointers.flatMap((to) =>
      this.#placesOf(from, to).flatMap((path) => this.all.get(path) ?? []).slice(0, 1)
    );
  }

  /** A pointer is a path, or a package of this repository and a path inside it. */
  #placesOf(from: Located, pointer: string): string[] {
    const [name, subpath] = splitPackage(pointer);
    const homes = pointer.startsWith(".")
      ? []
      : [...this.all.values()].filter(({ config }) => config.name === name);
    return [joined(from.folder, pointer), ...homes.map(({ folder }) => joined(folder, subpath))]
      .flatMap((path) => [path, `${path}.json`, joined(path, "tsconfig.json")]);
  }
}

function referencesOf(config: Config): string[] {
  return [config.references].flat().flatMap((reference) => stringsOf(fieldsOf(reference).path));
}

/** `@a/b/c` is `./c` in the package `@a/b`. A registry's prefix and a version are dropped. */
export function splitPackage(specifier: string): [name: string, subpath: string] {
  const [, name = "", rest = ""] =
    /^(?:(?:jsr|npm):\/?)?((?:@[^/]+\/)?[^/@]*)(?:@[^/]*)?(.*)$/s.exec(specifier) ?? [];
  return [name, `.${rest}`];
}

/** The places that the nearest tsconfig or jsconfig gives a specifier, best first. */
export function tsconfigPlaces(configs: Configs, from: string, specifier: string): string[] {
  const [own] = configs.above(from, "tsconfig.json", "jsconfig.json");
  if (!own) return [];
  // A solution file has no options of its own, only references to those that do.
  return [own, ...configs.follow(own, referencesOf(own.config))].flatMap((project) => {
    const chain = lineage(configs, project);
    const option = (name: string): { value: unknown; folder: string } | undefined =>
      chain
        .map(({ config, folder }) => ({ value: fieldsOf(config.compilerOptions)[name], folder }))
        .find(({ value }) => value !== undefined);
    const [baseUrl, paths] = [option("baseUrl"), option("paths")];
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
function lineage(configs: Configs, config: Located, below: readonly Located[] = []): Located[] {
  if (below.includes(config)) return [];
  const parents = configs.follow(config, stringsOf(config.config.extends)).reverse();
  return [config, ...parents.flatMap((parent) => lineage(configs, parent, [...below, config]))];
}

/** An exact key wins, and then the pattern with the longest start. */
function matchPattern(paths: Readonly<Record<string, unknown>>, specifier: string): string[] {
  if (Object.hasOwn(paths, specifier)) return stringsOf(paths[specifier]);
  const [best] = Object.keys(paths)
    .map((key) => key.split("*"))
    .filter(([start = "", end]) =>
      end !== undefined && specifier.startsWith(start) && specifier.endsWith(end)
    )
    .sort(([a = ""], [b = ""]) => b.length - a.length);
  if (!best) return [];
  const [start = "", end = ""] = best;
  const middle = specifier.slice(start.length, specifier.length - end.length);
  return stringsOf(paths[best.join("*")]).map((target) => target.replace("*", () => middle));
}

/** What Deno's import maps turn a specifier into: a place here, or another specifier. */
export function importMapped(
  configs: Configs,
  from: string,
  specifier: string,
): { place: string } | { specifier: string } | undefined {
  const maps = configs.above(from, "deno.json", "deno.jsonc")
    .flatMap((own) => [own, ...configs.follow(own, stringsOf(own.config.importMap))]);
  for (const { folder, config } of maps) {
    const scoped = Object.entries(fieldsOf(config.scopes))
      .filter(([scope]) => from.startsWith(asFolder(joined(folder, scope))))
      .sort(([a], [b]) => b.length - a.length)
      .map(([, imports]) => imports);
    for (const imports of [...scoped, config.imports].map(fieldsOf)) {
      const [key] = Object.keys(imports)
        .filter((key) => key === specifier || specifier.startsWith(key.replace(/\/?$/, "/")))
        .sort((a, b) => b.length - a.length);
      if (key === undefined) continue;
      const target = (stringOf(imports[key]) ?? "") + specifier.slice(key.length);
      return target.startsWith(".") ? { place: joined(folder, target) } : { specifier: target };
    }
  }
}

/** A package that a project depends on, an alias, and the folders that it may stand for. */
const ALIASES: readonly (readonly [needs: RegExp, alias: RegExp, folders: readonly string[]])[] = [
  [/(?:)/, /^\$lib(?=\/|$)/, ["src/lib"]],
  [/^nuxt/, /^(?:~~|@@)(?=\/)/, ["."]],
  [/^nuxt/, /^[~@](?=\/)/, ["app", "src", "."]],
  [/^nuxt/, /^#shared(?=\/)/, ["shared"]],
  [/^@docusaurus\//, /^@site(?=\/)/, ["."]],
  [/^(?:vue|@vue\/cli-service|quasar|umi)$/, /^@(?=\/)/, ["src"]],
];

/** A package that imports by itself, and the files that it takes. */
const AUTO_IMPORTS: readonly (readonly [needs: RegExp, files: RegExp])[] = [
  [/^nuxt/, /(?:^|\/)(?:components|composables|utils|stores|layouts|middleware|plugins|shared)\//],
  [
    /^unplugin-(?:auto-import|vue-components)$/,
    /(?:^|\/)(?:components|composables|hooks|utils|stores)\//,
  ],
];

function needsOf({ config }: Located): string[] {
  return Object.keys({
    "": "",
    ...fieldsOf(config.dependencies),
    ...fieldsOf(config.devDependencies),
  });
}

/** @param manifests Those above the importing file, nearest first. */
export function aliasPlaces(manifests: readonly Located[], specifier: string): string[] {
  return ALIASES.flatMap(([needs, alias, folders]) =>
    alias.test(specifier) && manifests.flatMap(needsOf).some((name) => needs.test(name))
      ? folders.map((folder) =>
        joined(manifests[0]?.folder ?? "", specifier.replace(alias, folder))
      )
      : []
  );
}

/** The package that may import a file with no statement to show for it. */
export function autoImporter(manifests: readonly Located[], path: string): string | undefined {
  return manifests.flatMap(needsOf).find((name) =>
    AUTO_IMPORTS.some(([needs, files]) => needs.test(name) && files.test(path))
  );
}
