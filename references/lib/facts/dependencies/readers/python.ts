/** pip, uv, Poetry, PDM and Pipenv. */
import { fieldsOf, stringOf } from "../../../input/read_input.ts";
import type { Lister, Origin, Package } from "../packages.ts";
import { AS, checked, declaredIn, matched, packageTables, parseToml } from "../packages.ts";
import { atAddress, hostOf, LOCAL, originOf } from "../packages.ts";

/** The index takes these spellings for one. */
function normal(name: unknown): string {
  return String(name).toLowerCase().replace(/[-_.]+/g, "-");
}

/** `Flask[async] >= 3.0 ; python_version > "3.8"`, or `flask @ URL`. */
const REQUIREMENT =
  /^([a-z\d][\w.-]*)\s*(?:\[.*?\]\s*)?(?:@\s*(\S+?)(?=;?\s|$)|([=<>~!(][^;]*))?\s*(?:;.*)?$/i;
/** A bare address, whose package is known only if it says. */
const EGG = /^(\S+?)#(?:\S*&)?egg=([\w.-]+)/;
const WITH_REF = /^(\w+\+\w+:\/\/[^/]*\/[^@#]*)@([^#@:]+)(?:#|$)/;

function required(text: string): Origin & { name: string } {
  const line = text.trim().replace(/^(?:-e|--editable)[ =]*/, "");
  const [, address, egg = ""] = EGG.exec(line) ?? [];
  const [, name = egg, url = address, range = "*"] = REQUIREMENT.exec(line) ?? [];
  if (!url) return { name: normal(name), ...originOf(range.replace(/[\s()]/g, "")) };
  const [, repository = url, ref] = WITH_REF.exec(url) ?? [];
  const origin = /^(?:file:|\.)/.test(url) ? originOf({ path: url }) : atAddress(repository, ref);
  return { name: normal(name), version: "", ...origin };
}

/** A line that is no setting, with the comments that are indented below it. */
const ENTRY = /^[ \t]*(?!--(?!editable|requirement)|-[cfi])([^\s#].*)((?:\n[ \t]+#.*)*)/gm;

/** A compiled list says under each package what asked for it: a file, or only other packages. */
const listWith = (traits?: Partial<Package>): Lister => (text) =>
  matched(checked(text).replaceAll("\\\n", "  "), ENTRY, ([entry = "", line = ""], at) => {
    const via = /# via\b[^]*/.exec(entry)?.[0].replace(/-c .*/g, "");
    const role = via && !/-r |\.(?:in|toml|py|cfg)\b/.test(via) ? AS.indirect : AS.runtime;
    return { ...required(line.replace(/\s(?:#|--).*/, "")), at, ...role, ...traits };
  });

export const requirements = listWith();
export const constraints = listWith(AS.constraint);

/** A section is a list of requirements, or a table by name. Poetry lists a package's alternatives. */
function entryIn(value: unknown, key: string, path: string[]) {
  if (path.at(-1) !== key) {
    return typeof value === "string"
      ? { ...required(value), at: [...path, `"${value}`] }
      : undefined;
  }
  const all = [value].flat().map(originOf);
  const version = all.map(({ version }) => version).filter(Boolean).join(" | ");
  return { name: normal(key), ...all[0], version };
}

const PIPFILE = { "packages": AS.runtime, "dev-packages": AS.development };

export const pipfile: Lister = async (text) => declaredIn(await parseToml(text), PIPFILE, entryIn);

export const pipfileLock: Lister = (text) =>
  declaredIn(JSON.parse(text), { default: {}, develop: {} }, (value, key) => {
    const { index, ...rest } = fieldsOf(value);
    return { name: normal(key), ...originOf(rest), home: stringOf(index) };
  });

const SECTIONS = {
  "project.dependencies": AS.runtime,
  "project.optional-dependencies.*": AS.runtime,
  "tool.poetry.dependencies": AS.runtime,
  "tool.flit.metadata.requires": AS.runtime,
  "tool.uv.override-dependencies": AS.override,
  "tool.uv.constraint-dependencies": AS.constraint,
  "build-system.requires": AS.development,
  "dependency-groups.*": AS.development,
  "tool.uv.dev-dependencies": AS.development,
  "tool.pdm.dev-dependencies.*": AS.development,
  "tool.poetry.dev-dependencies": AS.development,
  "tool.poetry.group.*.dependencies": AS.development,
  "tool.hatch.envs.*.dependencies": AS.development,
};
const EXTRA_FOR_DEVELOPMENT =
  /^project,optional-dependencies,(?:.*[-_])?(?:dev(?:elop\w*)?|test(?:s|ing)?|doc(?:s|umentation)?|lint\w*|typ(?:es|ing|echeck\w*))(?:$|[-_])/;

export const pyproject: Lister = async (text) => {
  const file = await parseToml(text);
  const elsewhere = declaredIn(file, { "tool.uv.sources": {} }, entryIn);
  const sources = Map.groupBy(elsewhere, ({ name }) => name);
  return declaredIn(file, SECTIONS, entryIn).flatMap((one) => {
    if (["python", normal(fieldsOf(file.project).name)].includes(one.name)) return [];
    const { source, pin, at } = sources.get(one.name)?.[0] ?? one;
    const scope = EXTRA_FOR_DEVELOPMENT.test(one.asker ?? "") ? "development" : one.scope;
    return { ...one, source, pin, scope, versionAt: pin ? at : undefined };
  });
};

/** The lockfiles of uv, Poetry and PDM, and `pylock.toml`. */
export const pythonLock: Lister = async (text) =>
  (await packageTables(text)).map(({ fields: table, at }) => {
    const { source, vcs, archive, directory, ...entry } = table;
    const where = source ?? vcs ?? archive ?? directory;
    const { registry, index = registry, type, ...from } = { ...entry, ...fieldsOf(where) };
    const fields = type === "legacy" ? { version: from.version, index: from.url } : from;
    const origin = type === "directory" ? LOCAL : { ...originOf(fields), home: hostOf(index) };
    return { name: normal(entry.name), at, ...origin };
  });
