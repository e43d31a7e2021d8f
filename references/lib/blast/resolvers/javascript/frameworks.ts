/** What frameworks decide for themselves, in files that git does not hold. */
import { fieldsOf } from "../../../input/loose.ts";
import { joined } from "../tree_paths.ts";
import type { Located } from "./configs.ts";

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
