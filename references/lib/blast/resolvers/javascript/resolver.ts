import { remember } from "../../../base/caching.ts";
import { folderOf } from "../../../base/paths.ts";
import type { Snapshot } from "../../../git/snapshot.ts";
import { stringsOf } from "../../../input/loose.ts";
import type { Resolver, Target } from "../import_system.ts";
import { asFolder, joined } from "../tree_paths.ts";
import { importMapped, tsconfigPlaces } from "./aliases.ts";
import { Configs, splitPackage } from "./configs.ts";
import { aliasPlaces, autoImporter } from "./frameworks.ts";
import { lockedLinks, packageFinder, packagePlaces, sourcePlaces } from "./packages.ts";

/** What an import's own ending may stand for, in the compiler's order. */
const ENDINGS: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx", ".d.ts", ".js", ".jsx"],
  ".jsx": [".tsx", ".ts", ".d.ts", ".jsx"],
  ".mjs": [".mts", ".d.mts", ".mjs"],
  ".cjs": [".cts", ".d.cts", ".cjs"],
};
const IMPLIED = [
  ".ts",
  ".tsx",
  ".d.ts",
  ".js",
  ".jsx",
  ".mts",
  ".mjs",
  ".cts",
  ".cjs",
  ".json",
  ".vue",
  ".svelte",
];

/** React Native picks one of these for each build, so an import is one of all. */
const PLATFORMS = [".ios", ".android", ".native", ".web"];

export async function resolver(snapshot: Snapshot): Promise<Resolver> {
  const configs = await Configs.read(snapshot);
  const findPackage = packageFinder(configs, await lockedLinks(snapshot));

  /** Declarations describe the file beside them, so an import of one is an import of both. */
  function asFile(place: string): string[] {
    const [, stem = place, ending = ""] = /^(.*)(\.[cm]?jsx?)$/s.exec(place) ?? [];
    const [first, second] = [
      ...ENDINGS[ending]?.map((other) => stem + other) ?? [place],
      ...IMPLIED.map((implied) => place + implied),
    ].filter((path) => snapshot.paths.has(path));
    const variants = PLATFORMS.flatMap((platform) =>
      [".ts", ".tsx", ".js", ".jsx"].map((ending) => place + platform + ending)
    )
      .filter((path) => snapshot.paths.has(path));
    if (!first) return variants;
    return [first, ...second && /\.d\.[cm]?ts$/.test(first) ? [second] : [], ...variants];
  }

  function asFolderEntry(place: string): string[] {
    const folder = asFolder(place);
    const { types, typings, module, main } = configs.all.get(`${folder}package.json`)?.config ?? {};
    const entries = stringsOf([types, typings, module, main]).map((entry) => joined(folder, entry));
    return firstOf(
      [...entries.flatMap((entry) => [entry, `${entry}/index`]), `${folder}index`],
      asFile,
    );
  }

  const locate = (place: string): string[] =>
    firstOf([asFile, asFolderEntry], (read) => read(place));

  function find(from: string, specifier: string): Target {
    const folder = folderOf(from);
    if (/^\.\.?(?:\/|$)/.test(specifier)) {
      const namesFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
      return { paths: (namesFolder ? asFolderEntry : locate)(joined(folder, specifier)) };
    }
    const mapped = importMapped(configs, from, specifier) ?? { specifier };
    if ("place" in mapped) return { paths: locate(mapped.place) };

    const manifests = configs.above(from, "package.json");
    const [own] = manifests;
    const paths = firstOf([
      ...tsconfigPlaces(configs, from, specifier),
      ...own && specifier.startsWith("#") ? packagePlaces(own, specifier) : [],
      ...aliasPlaces(manifests, specifier),
      // A development server takes a page's `/src/main.ts` from the project's top.
      ...specifier.startsWith("/")
        ? [folder, own?.folder ?? ""].map((top) => joined(top, `.${specifier}`))
        : [],
    ], locate);
    if (paths.length > 0) return { paths };

    const [name, subpath] = splitPackage(mapped.specifier);
    const home = findPackage(from, name);
    const entry = home
      ? firstOf([...packagePlaces(home, subpath), ...sourcePlaces(home, subpath)], locate)
      : [];
    return { paths: entry, unbuilt: entry.length > 0 ? undefined : home?.folder };
  }

  const known = new Map<string, Target>();
  const resolve: Resolver = (from, { module, name }) => {
    const specifier = module.replace(/\?.*/s, "");
    const key = `${folderOf(from)}\0${specifier}`;
    return { ...remember(known, key, () => find(from, specifier)), name };
  };
  const blindSpotOf = (path: string): string | undefined => {
    const name = autoImporter(configs.above(path, "package.json"), path);
    return name && `${name} imports by itself`;
  };
  return Object.assign(resolve, { blindSpotOf });
}

function firstOf<T>(candidates: readonly T[], files: (candidate: T) => string[]): string[] {
  return candidates.values().map(files).find((found) => found.length > 0) ?? [];
}
