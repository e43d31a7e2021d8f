/** Specifiers that a project defines for itself: tsconfig `paths`, and import maps. */
import { fieldsOf, stringOf, stringsOf } from "../../../input/loose.ts";
import { asFolder, joined } from "../tree_paths.ts";
import { type Configs, type Located, referencesOf } from "./configs.ts";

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
