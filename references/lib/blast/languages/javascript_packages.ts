/** The packages that live in the repository, and what their names and `exports` lead to. */
// @ts-types="@types/picomatch"
import picomatch from "picomatch";
import { type Package, resolve } from "resolve.exports";
import { folderOf } from "../../base/paths.ts";
import type { Snapshot } from "../../git/snapshot.ts";
import { fieldsOf, stringOf, stringsOf } from "../../input/loose.ts";
import { asFolder, joined, nearest } from "../imports.ts";
import type { Configs, Located } from "./javascript_configs.ts";

/** Tried in turn until one leads to a file that git holds, so source comes before build output. */
const CONDITIONS = [
  { conditions: ["source", "development", "types"] },
  {},
  { require: true },
  { browser: true },
];

const LARGEST_LOCKFILE = 32 * 1024 * 1024;
const MEMBER = /^ {2}'?([^\s']+)'?:\s*\n((?: {4}.*\r?\n)*)/gm;
const LINK = /^ {6}'?([^\s']+)'?:(?:\s+specifier: .*\s+version:)? link:(\S+)/gm;

/** Makes a function that finds the package which a file means by a name. */
export function packageFinder(
  configs: Configs,
  links: ReadonlyMap<string, string>,
): (from: string, name: string) => Located | undefined {
  const manifests = [...configs.all.values()].filter(({ path }) =>
    /(?:package|deno)\.jsonc?$/.test(path)
  );
  const byName = Map.groupBy(manifests, ({ config }) => config.name);

  return (from, name) => {
    const above = configs.above(from, "package.json", "deno.json", "deno.jsonc");
    const namesakes = (isMeant: (candidate: Located) => boolean): Located | undefined => {
      const [path = ""] = nearest(
        from,
        (byName.get(name) ?? []).filter(isMeant).map(({ path }) => path),
      );
      return configs.all.get(path);
    };
    for (const { folder, config } of above) {
      const version =
        ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"]
          .flatMap((table) => stringsOf(fieldsOf(config[table])[name]))[0] ?? "";
      const [, link = links.get(`${folder}\0${name}`)] =
        /^(?:link|file|portal|workspace(?=:\.)):(.*)/.exec(version) ?? [];
      if (link !== undefined) {
        return configs.all.get(`${asFolder(joined(folder, link))}package.json`);
      }
      if (version.startsWith("workspace:")) return namesakes(() => true);
    }
    // A package that merely has the name, as a test's fixture may, is not the one that is installed.
    return namesakes((candidate) =>
      above.includes(candidate) && candidate.config.exports !== undefined ||
      above.some((root) => isMember(root, candidate))
    );
  };
}

/** By a package's folder and a name that it imports, where pnpm's lockfile links that to. */
export async function lockedLinks(snapshot: Snapshot): Promise<Map<string, string>> {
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

const BUILT =
  /^(?:(?:dist|build|out|lib|esm?|cjs|types)[\w-]*\/)+(?:src\/)?(.*?)(?:\.(?:esm|cjs|min|d))*(?:\.[cm]?[jt]s)?$/;

/** Where the source of build output usually is. Svelte's packager starts from `src/lib`. */
export function sourcePlaces(home: Located, entry: string): string[] {
  const { folder, config: { types, module, main, svelte } } = home;
  const outputs = [
    ...packagePlaces(home, entry),
    ...entry === "." ? stringsOf([types, module, main]).map((one) => joined(folder, one)) : [],
  ];
  const stems = outputs.flatMap((output) => BUILT.exec(output.slice(folder.length))?.[1] ?? []);
  const roots = [...svelte ? ["src/lib"] : [], "src", "src/lib", "source"];
  return [...stems, ...stems.length > 0 ? [entry] : []].flatMap((stem) =>
    roots.map((root) => joined(`${folder}${root}`, stem))
  );
}

function isMember({ folder, config }: Located, candidate: Located): boolean {
  const { workspaces, workspace } = config;
  const globs = [workspaces, fieldsOf(workspaces).packages, workspace, fieldsOf(workspace).members];
  const places = globs.flatMap(stringsOf).map((glob) => `${asFolder(joined(folder, glob))}*`);
  return picomatch.isMatch(candidate.path, places, { dot: true });
}

/** The places that a package gives `.`, `./subpath` or `#private`. */
export function packagePlaces({ folder, config }: Located, entry: string): string[] {
  const isMapped = entry.startsWith("#") || config.exports !== undefined;
  const targets = isMapped
    ? CONDITIONS.flatMap((options) => {
      try {
        return resolve(
          { ...config, name: stringOf(config.name) ?? "" } as Package,
          entry,
          options,
        ) ?? [];
      } catch {
        // The package does not export it under these conditions.
        return [];
      }
    })
    : [entry];
  return targets.map((target) => joined(folder, target));
}
