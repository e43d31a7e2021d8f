/** TypeScript and JavaScript, and the scripts of Vue, Svelte and Astro files. */
import { remember } from "../../base/caching.ts";
import { folderOf } from "../../base/paths.ts";
import type { Snapshot } from "../../git/snapshot.ts";
import { stringsOf } from "../../input/loose.ts";
import type { Tree } from "../../syntax/tree.ts";
import {
  asFolder,
  type Import,
  type ImportSystem,
  joined,
  type Resolver,
  type Target,
} from "../imports.ts";
import {
  aliasPlaces,
  autoImporter,
  Configs,
  importMapped,
  splitPackage,
  tsconfigPlaces,
} from "./javascript_configs.ts";
import { lockedLinks, packageFinder, packagePlaces, sourcePlaces } from "./javascript_packages.ts";

/** Any string after `from`, `import` or `require`, with at most a bracket and comments between. */
const SPECIFIER =
  /\b(?:from|import|require)\s*(?:\(\s*(?:(?:\/\*[^*]*\*\/|\/\/.*\n)\s*)*)?["'`]([^"'`\n]+)["'`]/g;
/** What `<script src>` and `<style src>` load. With no dot in front, it is a path all the same. */
const SOURCE = /<(?:script|style|template)\b[^<>]*?\ssrc=["']([^"']+)/g;
const IN_JSDOC = /(?:@import\b[^@]*?\bfrom\s*|\{[^{}]*\bimport\()["']([^"']+)/g;

export const system: ImportSystem = {
  skim(text) {
    const modules = new Set([
      ...text.matchAll(SPECIFIER).map(([, module = ""]) => module),
      ...sourcesIn(text),
    ]);
    return { imports: [...modules].map((module) => ({ module })) };
  },
  importsIn,
  aliasesIn,
  resolver,
};

function sourcesIn(markup: string): string[] {
  return [...markup.matchAll(SOURCE)].map(([, path = ""]) =>
    /^[./~@]/.test(path) ? path : `./${path}`
  );
}

/** What a list such as `{ a, type b as c }` takes, and what it calls each. */
function listedIn(code: string): [string, string][] {
  return [...code.matchAll(/([\w$]+|"[^"]*")(?:\s+as\s+([\w$]+|"[^"]*"))?\s*(?=[,}])/g)]
    .map(([, name = "", alias = name]) => [name, alias]);
}

function aliasesIn({ root }: Tree): [string, string][] {
  return root.children.flatMap(({ type, tree, start, end }): [string, string][] => {
    const code = type.startsWith("Export") ? tree.codeIn({ start, end }) : "";
    if (type === "ExportDefaultDeclaration") {
      const own = tree.definitions.find((one) => one.start === start)?.name;
      return [["default", own ?? /[\w$]+(?=;?$)/.exec(code)?.[0] ?? "default"]];
    }
    return /^export\s*(?:type\s*)?\{[^}]*\};?$/.test(code)
      ? listedIn(code).map(([local, alias]) => [alias, local])
      : [];
  });
}

function importsIn(tree: Tree): Import[] {
  const exported = new Map(aliasesIn(tree).map(([alias, local]) => [local, alias]));
  const markup = tree.root.children.filter(({ type }) => type === "text")
    .map(({ text }) => text.replace(/<!--[^]*?-->/g, "")).join("");
  // TypeScript has its own syntax for types, and takes none from comments.
  const docs = /\.[cm]?tsx?$/.test(tree.path)
    ? ""
    : tree.text.match(/\/\*\*[^]*?\*\//g)?.join() ?? "";
  const named = [...docs.matchAll(IN_JSDOC), ...markup.matchAll(/\bimport\(\s*["']([^"']+)/g)]
    .map(([, module = ""]) => module);
  const inCode = [...tree.code.matchAll(SPECIFIER)].flatMap(
    ({ 0: words, 1: module = "", index }): Import[] => {
      const { type, parent, lineage } = tree.nodeAt(index);
      const isCalled =
        /^(?:Call|Import)Expression|^TS(?:ImportType|External)/.test(parent?.type ?? "") &&
        !module.includes("${");
      if (type !== "word" || lineage.some((node) => node.type === "text") || !parent) return [];
      if (!words.startsWith("from")) {
        return isCalled || parent.type === "ImportDeclaration" ? [{ module }] : [];
      }
      const head = tree.codeIn({ start: parent.start, end: index });
      const [, verb, clause = ""] =
        /^(import|export)\s*(?:type\s+(?!$)|defer\s)?([^]*)/.exec(head) ?? [];
      const [, first] = /^([\w$]+)/.exec(clause) ?? [];
      const [star, whole = "*"] = /\*(?:\s*as\s+([\w$]+))?/.exec(clause) ?? [];
      const taken = [
        ...first ? [["default", first]] : [],
        ...star ? [[undefined, whole]] : [],
        ...listedIn(/\{[^]*/.exec(clause)?.[0] ?? ""),
      ];
      if (taken.length === 0) return verb ? [{ module }] : [];
      return taken.map(([name, alias = ""]) => ({
        module,
        name,
        exportedAs: verb === "export" ? alias : exported.get(alias),
      }));
    },
  );
  return [...inCode, ...[...named, ...sourcesIn(markup)].map((module) => ({ module }))];
}

/** What an import's own ending may stand for, in the compiler's order. */
const ENDINGS: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx", ".d.ts", ".js", ".jsx"],
  ".jsx": [".tsx", ".ts", ".d.ts", ".jsx"],
  ".mjs": [".mts", ".d.mts", ".mjs"],
  ".cjs": [".cts", ".d.cts", ".cjs"],
};
const IMPLIED = ".ts .tsx .d.ts .js .jsx .mts .mjs .cts .cjs .json .vue .svelte".split(" ");

/** React Native picks one of these for each build, so an import is one of all. */
const PLATFORMS = [".ios", ".android", ".native", ".web"];

async function resolver(snapshot: Snapshot): Promise<Resolver> {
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
    const places = entries.flatMap((entry) => [entry, `${entry}/index`]);
    return firstOf([...places, `${folder}index`], asFile);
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
