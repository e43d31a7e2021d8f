/** npm, pnpm, Yarn, Bun and Deno. */
import type { ParseError } from "jsonc-parser";
import { fieldsOf, stringOf } from "../../../input/read_input.ts";
import type { Lister, Origin, Package } from "../packages.ts";
import { AS, checked, declaredIn, matched } from "../packages.ts";
import { atAddress, hostOf, isFolder, LOCAL } from "../packages.ts";

const INSTALLED = {
  dependencies: AS.runtime,
  optionalDependencies: AS.runtime,
  devDependencies: AS.development,
};

const SECTIONS = {
  ...INSTALLED,
  "peerDependencies": AS.runtime,
  "catalog": AS.constraint,
  "catalogs.*": AS.constraint,
  "workspaces.catalog": AS.constraint,
  "workspaces.catalogs.*": AS.constraint,
  "overrides": AS.override,
  "overrides.*": AS.override,
  "overrides.*.*": AS.override,
  "pnpm.overrides": AS.override,
  "resolutions": AS.override,
  "patchedDependencies": AS.override,
  "pnpm.patchedDependencies": AS.override,
};

/** `@scope/name@1.0`, as its name and the rest. */
function parted(specifier: string): [name: string, rest: string] {
  const [, name = "", rest = ""] = /^(?:npm:|jsr:)?\/?(@?[^@]+)@?(.*)/.exec(specifier) ?? [];
  return [name, rest];
}

/** What follows a name: `^1.0`, `npm:other@1`, `workspace:*` or an address. */
function specified(specifier: string, name: string): Origin {
  const text = specifier.replace(/^patch:.+?@(?:npm(?::|%3A))?([^#]*).*|^(?:npm|jsr):/, "$1");
  if (/^patch:.*\.patch\b/.test(specifier)) return { version: text, source: "a patch" };
  if (text.startsWith("catalog:")) return { version: "" };
  if (/^(?:workspace:|link:|portal:|file:|\.\.?\/)/.test(text) && isFolder(text)) return LOCAL;
  const [, other, version] = /^\/?((?:@[\w.-]+\/)?[\w.-]+)@([^:/]*)$/.exec(text) ?? [];
  if (version) return { version, source: other === name ? undefined : other };
  return /[:/]/.test(text) ? { version: "", ...atAddress(text) } : { version: text || "*" };
}

/** An address that is not where a registry keeps this version is the package's source. */
function fetched(url: string | undefined, name: string, version: string): Origin {
  const path = url?.replace(/%2f/gi, "/").replaceAll("%40", "@");
  if (!url || !path?.includes("/")) return { version };
  const isUsual = path.includes(version) &&
    ["-", "download", version].some((folder) => path.includes(`/${name}/${folder}/`));
  return isUsual ? { version, home: hostOf(url) } : { version, ...atAddress(url) };
}

async function parseJsonc(text: string): Promise<Readonly<Record<string, unknown>>> {
  const errors: ParseError[] = [];
  const data = (await import("jsonc-parser")).parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw new SyntaxError("not JSON with comments");
  return fieldsOf(data);
}

function askedIn(manifest: unknown): Package[] {
  return declaredIn(manifest, SECTIONS, (value, key, [section, ...keys]) => {
    // An override may hold others, for what its package asks for.
    const name = section === "overrides" ? keys.join(">").replace(/>\.$/, "") : key;
    const isOwn = typeof value === "string" && value !== `$${name}`;
    return isOwn ? { name, ...specified(value, name) } : undefined;
  });
}

export const packageJson: Lister = (text) => {
  const manifest = fieldsOf(JSON.parse(text));
  const [, name, version = ""] = /^(\w+)@([\w.-]+)/.exec(String(manifest.packageManager)) ?? [];
  const tool = name ? [{ name, at: ["packageManager"], version, ...AS.tool }] : [];
  return [...askedIn(manifest), ...tool];
};

export const pnpmWorkspace: Lister = async (text) => {
  const { parse } = await import("yaml");
  return askedIn(parse(text, { schema: "failsafe", logLevel: "error", uniqueKeys: false }));
};

const REGISTRY = /^(?:npm:|jsr:|https:\/\/(?:deno\.land\/(?:x\/)?|esm\.sh\/))/;

export const denoJson: Lister = async (text) =>
  declaredIn(await parseJsonc(text), { imports: AS.runtime }, (value) => {
    const home = REGISTRY.exec(String(value))?.[0];
    const [name, rest] = home ? parted(String(value).slice(home.length)) : ["", ""];
    return { name, version: rest.replace(/[/?].*/, "") || "*", home };
  });

/** The places of what a workspace's member asks for: below the member, or else at the top. */
function directPlaces(member: unknown, below: string, top: string, installed: object): string[] {
  return declaredIn(member, INSTALLED, () => LOCAL)
    .map(({ name }) => (below + name in installed ? below : top) + name);
}

export const packageLock: Lister = (text) => {
  const lock = fieldsOf(JSON.parse(text));
  const installed = (name: string, entry: unknown, at: string[], isDirect?: boolean): Package => {
    const { name: real = name, version = "", resolved, link } = fieldsOf(entry);
    const own = specified(real === name ? String(version) : `${real}@${version}`, name);
    const from = link ? LOCAL : fetched(stringOf(resolved), own.source ?? name, own.version);
    return { name, at, isDirect, ...own, ...from };
  };
  // The first format nests, and does not say what is direct.
  const nested = (holder: unknown, path: string[]): Package[] =>
    Object.entries(fieldsOf(fieldsOf(holder).dependencies)).flatMap(([name, entry]) => [
      installed(name, entry, [...path, name], path.length > 0 ? false : undefined),
      ...nested(entry, [...path, name]),
    ]);
  if (!lock.packages) return nested(lock, []);

  const [top, places] = ["node_modules/", fieldsOf(lock.packages)];
  const direct = new Set(
    Object.keys(places).filter((place) => !place.includes(top))
      .flatMap((member) => directPlaces(places[member], `${member}/${top}`, top, places)),
  );
  return Object.keys(places).filter((place) => place.includes(top)).map((place) =>
    installed(place.split(top).at(-1) ?? "", places[place], [place], direct.has(place))
  );
};

export const bunLock: Lister = async (text) => {
  const { packages, workspaces } = await parseJsonc(text);
  const placesOf = (member: unknown): string[] =>
    directPlaces(member, `${fieldsOf(member).name}/`, "", fieldsOf(packages));
  const direct = new Set(Object.values(fieldsOf(workspaces)).flatMap(placesOf));
  return declaredIn({ packages }, { packages: {} }, (entry, place) => {
    const { 0: id, 1: registry } = fieldsOf(entry);
    const [name, rest] = parted(String(id));
    const origin = { source: hostOf(stringOf(registry)), ...specified(rest, name) };
    return { name, at: ["packages", `"${id}`], isDirect: direct.has(place), ...origin };
  });
};

/** What a member of the workspace got: `a: 1.0.0`, or since the sixth format its `version:`. */
const PNPM_ASKED = /^ +'?([^\s']+?)'?:(?:\n +specifier: .*\n +version:)? '?([^'\n]*)/gm;
/** A key under `packages`, and the lines below it. */
const PNPM_PACKAGE = /^ {2}['"]?\/?([^\s'"].*?)['"]?:(?: \{\})?$((?:\n {3}.*)*)/gm;
/** What follows a version to tell its peers: `(react@18.0.0)`, or once `_react@18.0.0`. */
const PEERS = /\(.*|(?<=(?:^|[/@])\d[^/]*)_.*/;

/** `a@1.0.0`, of `/a/1.0.0_b@2` too. */
function pnpmId(key: string): string {
  return key.replace(/^\//, "").replace(PEERS, "").replace(/^([^:]*)\/(?=\d[^/@]*$)/, "$1@");
}

/** By patterns, since a YAML parser takes seconds over a large one. Its writer's layout is fixed. */
export const pnpmLock: Lister = (source) => {
  const text = checked(source, /^lockfileVersion:/m);
  const sections = [...text.matchAll(/^(\w+):.*(?:\n(?!\w).*)*/gm)];
  const direct = new Set(
    sections.filter(([, key = ""]) => /^importers$|ependencies$/.test(key))
      .flatMap(([section]) => [...section.matchAll(PNPM_ASKED)])
      .flatMap(([, name, got = ""]) => [`${name}@${pnpmId(got)}`, pnpmId(got)]),
  );
  // An earlier document locks pnpm itself, with a package for each platform.
  const projectStart = text.lastIndexOf("lockfileVersion:");
  return sections.filter(([, key]) => key === "packages").flatMap(({ 0: section, index }) =>
    matched<Package>(section, PNPM_PACKAGE, ([, key = "", body = ""], offset) => {
      const [[name, version], at] = [parted(pnpmId(key)), index + offset];
      const isDirect = direct.has(pnpmId(key));
      if (at < projectStart) return isDirect ? { name, at, version, ...AS.tool } : [];
      // Before the ninth format, one that is from elsewhere is listed under its address.
      const ownName = /^ {4}name: '?([^'\n]*)/m.exec(body)?.[1];
      if (ownName) return { name: ownName, at, isDirect, ...specified(key, ownName) };
      const { source, home } = fetched(/tarball: ([^\s,}]+)/.exec(body)?.[1], name, version);
      const own = specified(version, name);
      return { name, at, isDirect, ...own, source: own.source ?? source ?? home };
    })
  );
};

const YARN_ADDRESS = /^ {2}(?:"?resolved"? "?|resolution: "@?[^@\n]+@(?!npm:|patch:))([^"\n]+)/m;

export const yarnLock: Lister = (source) => {
  const text = checked(source, /^# yarn lockfile|^__metadata:/m);
  return matched(text, /^([^\s#][^@\n]*@.*):((?:\n .*)+)/gm, ([, key = "", body = ""], at) => {
    const version = /^ {2}"?version"?:? "?([^"\n]+)/m.exec(body)?.[1] ?? "";
    const url = YARN_ADDRESS.exec(body)?.[1];
    return key.replaceAll('"', "").split(", ").map(parted).map(([name, range]) => {
      const asked = specified(range, name);
      const origin = asked === LOCAL ? LOCAL : fetched(url, asked.source ?? name, version);
      return { name, at, source: asked.source, ...origin, asked: asked.version };
    });
  });
};

export const denoLock: Lister = (text) => {
  const lock = fieldsOf(JSON.parse(text));
  const sections = { specifiers: {}, jsr: AS.indirect, npm: AS.indirect };
  return declaredIn(lock.packages ?? lock, sections, (value, key) => {
    const [name, asked] = parted(key);
    const version = (stringOf(value) ?? asked).replace(/_.*/, "").replace(/^.*@/, "");
    return { name, version, asked };
  });
};
