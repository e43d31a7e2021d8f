/** Cargo, Go, Bundler, Composer and GitHub Actions. */
import { fieldsOf, stringOf, stringsOf } from "../../../input/read_input.ts";
import type { Lister, Package } from "../packages.ts";
import { around, AS, checked, declaredIn, matched, without } from "../packages.ts";
import { packageTables, parseToml } from "../packages.ts";
import { atAddress, hostOf, LOCAL, originOf, shortened } from "../packages.ts";

const CARGO_SECTIONS = {
  "dependencies": AS.runtime,
  "target.*.dependencies": AS.runtime,
  ...Object.fromEntries(
    ["build-", "dev-", "build_", "dev_"].flatMap((kind) =>
      ["", "target.*."].map((holder) => [`${holder}${kind}dependencies`, AS.development])
    ),
  ),
  "workspace.dependencies": AS.constraint,
  "patch.*": AS.override,
  "replace": AS.override,
};

export const cargoToml: Lister = async (text) =>
  declaredIn(await parseToml(text), CARGO_SECTIONS, (value, key, path) => {
    const { package: name = key, version } = fieldsOf(value);
    const versionAt = version ? [...path, "version"] : path;
    return { name: String(name), versionAt, ...originOf(value) };
  });

/** A package with no source is the workspace's own, and names a version only where there are two. */
export const cargoLock: Lister = async (text) => {
  const all = await packageTables(text);
  const asked = all.flatMap(({ fields }) => fields.source ? [] : stringsOf(fields.dependencies));
  const direct = new Set(asked.map((one) => one.replace(/ \(.*/, "")));
  return all.map(({ fields: { name, version, source }, at }) => {
    const origin = `${source}`.startsWith("git+")
      ? atAddress(`${source}`)
      : { home: hostOf(source) };
    const isDirect = direct.has(`${name}`) || direct.has(`${name} ${version}`);
    return { name: `${name}`, at, version: `${version}`, isDirect, ...source ? origin : LOCAL };
  });
};

/** `go.sum` adds nothing to this but hashes. */
export const goMod: Lister = (text) => {
  let block: string | undefined;
  return matched<Package>(checked(text), /^.+/gm, ([line = ""], at) => {
    const words: string[] = line.replace(/\/\/.*/, "").match(/=>|[()]|[^\s"`()=]+/g) ?? [];
    const [verb, name = "", version = ""] = block ? [block, ...words] : words;
    if (name === "(" || name === ")") block = words.includes(")") ? undefined : verb;
    const scope = /\/\/\s*indirect\b/.test(line) ? "indirect" : "runtime";
    if (verb === "require" && /^v\d/.test(version)) return { name, at, version, scope };
    if (verb === "go" || verb === "toolchain") {
      return { name: verb, at, version: name, ...AS.constraint };
    }
    if (verb !== "replace" || !words.includes("=>")) return [];
    const [other, used = ""] = words.slice(words.indexOf("=>") + 1);
    const source = !used ? LOCAL.source : other === name ? undefined : other;
    const replaced = version === "=>" ? name : `${name}@${version}`;
    return { name: replaced, at, version: used, source, scope, isOverride: true };
  });
};

const GEM_CALL =
  /\b(?<=^[ \t]*|(?:[{;|]|\bdo|\bthen) )(gem|gemspec|eval_gemfile|\w+\.add_\w*dependency)(?![\w.-])[ (]*((?:.*,\n){0,20}.*)/gm;
const GEM_ARGUMENTS =
  /^(?:["']|%q<)([\w.-]+)["'>](?:\.freeze)?((?:\s*,\s*\[?["'][^"']+["'](?:\.freeze)?\]?)*)([^]*)/;
const GEM_OPTION = /\b(\w+)(?::|\s*=>|(?<=^\s*\w+))[ (]*["']([^"']*)["']/g;
/** What else follows a gem's name may be a variable, or a source of the Gemfile's own. */
const MAY_DECIDE = /^\s*,\s*(?![\s:]|\w+:(?!:))|\b(?!require|group|platform)\w+: *["']/;

export const gemfile: Lister = (source) => {
  const text = without(/(?<!\S)#.*|^=begin[^]*?(?:^=end|(?![^]))/gm, checked(source));
  const blocks = ["group", "(?:git|github|path|source)"].map((call) =>
    around(new RegExp(`^([ \\t]*)(${call}\\b.*\\bdo\\b)[^]*?(?:^\\1end\\b|(?![^]))`, "gm"), text)
  );
  return matched<Package>(text, GEM_CALL, ([, call, given = ""], at) => {
    const [, name = "", versions = "", rest = ""] =
      call !== "eval_gemfile" && GEM_ARGUMENTS.exec(given) || [];
    const [group = "", from = ""] = blocks.map((blockAround) => blockAround(at)?.[2]);
    const groups = `${call} ${group} ${/groups?\b.*/.exec(rest) ?? ""}`;
    const isAside = /development|test/.test(groups) && !/production|default/.test(groups);
    const options = matched(`${from} ${rest}`, GEM_OPTION, ([, key, value]) => [[key, value]]);
    const asked = versions.match(/(?<=["'])[^"',]*\d[^"']*/g)?.join(", ");
    const version = versions.includes("#{") ? "" : asked ?? (MAY_DECIDE.test(rest) ? "" : "*");
    const origin = originOf({ ...Object.fromEntries(options), version });
    return { name, at, ...origin, scope: isAside ? "development" : "runtime" };
  });
};

export const gemfileLock: Lister = (source) => {
  const text = checked(source, /^DEPENDENCIES$/m);
  const direct = new Set(/^DEPENDENCIES$(?:\n .*)*/m.exec(text)?.[0].match(/(?<=^ {2})[^\s!]+/gm));
  return matched(text, /^(GEM|GIT|PATH)(?:\n .*)+/gm, ([section = "", sort = ""], start) => {
    const url = /remote: (.*)/.exec(section)?.[1] ?? "";
    const commit = /revision: (.*)/.exec(section)?.[1];
    const origin = { GEM: { home: hostOf(url) }, GIT: atAddress(url, commit), PATH: LOCAL }[sort];
    return matched(section, /^ {4}(\S+) \(([^-)\n]+)/gm, ([, name = "", version = ""], at) => (
      { name, at: start + at, version, isDirect: direct.has(name), ...origin }
    ));
  });
};

export const composerJson: Lister = (text) =>
  declaredIn(JSON.parse(text), { "require": AS.runtime, "require-dev": AS.development }, originOf);

export const composerLock: Lister = (text) =>
  declaredIn(JSON.parse(text), { "packages": {}, "packages-dev": {} }, (value) => {
    const { name, version, source, dist } = fieldsOf(value);
    const { url = "", reference } = fieldsOf(source ?? dist);
    const { source: home, pin } = atAddress(String(url), stringOf(reference));
    return { name: String(name), at: [`"${name}`], version: String(version), home, pin };
  });

const USES =
  /^[ \t-]*uses:\s*["']?([\w-][\w.-]*\/[\w.-]+)(?:\/[^@\s]*)?@([^\s"'#]+)["']?(?:[ \t]+#.*?\b((?:v\d|\d+\.\d)[\w.-]*))?/gm;

/** A pinned commit goes by the version in its comment. */
export const actions: Lister = (text) =>
  matched(checked(text), USES, ([, name = "", ref = "", remark], at) => {
    const pin = shortened(ref) === ref ? undefined : shortened(ref);
    return { name, at, version: pin ? remark ?? pin : ref, pin, ...AS.tool };
  });
