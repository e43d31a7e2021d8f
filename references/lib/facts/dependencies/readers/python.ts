import { fieldsOf, stringOf, stringsOf } from "../../../input/loose.ts";
import { listOf, type Package, parseToml, type Reader, type Scope } from "../packages.ts";

/** The index takes these spellings for one. */
function normal(name: unknown): string {
  return String(name).toLowerCase().replace(/[-_.]+/g, "-");
}

/** `Flask[async] >= 3.0 ; python_version > "3.8"`. */
const REQUIREMENT =
  /^\s*([a-z\d][\w.-]*)\s*(?:\[.*?\])?\s*([=<>~!(@][^;#\\]*?)?\s*(?:;([^#\\]*)|[#\\]|--|$)/i;

function required(requirement: string, scope?: Scope): Package[] {
  const [, name, version = "", marker] = REQUIREMENT.exec(requirement) ?? [];
  const bare = version.replace(/[\s()]/g, "").replace(/^===?(?=[^,]*$)/, "");
  return name ? [{ name: normal(name), version: bare || "*", scope, member: marker?.trim() }] : [];
}

/** A compiled list says under each package what asked for it: a file, or only other packages. */
export const requirements: Reader = (text) =>
  text.split(/^(?=[^\s])/m).flatMap((entry) => {
    const via = /# via\b[^]*/.exec(entry)?.[0];
    return required(
      /.*/.exec(entry)?.[0] ?? "",
      via && !/-r |\.(?:in|toml|py|cfg)\b/.test(via) ? "indirect" : "runtime",
    );
  });

function tabled(table: unknown, scope?: Scope): Package[] {
  return Object.entries(fieldsOf(table)).filter(([name]) => name !== "python").map(
    ([name, value]) => {
      const version = stringOf(value) ?? stringOf(fieldsOf(value).version) ?? "*";
      return { name: normal(name), version: version.replace(/^==/, ""), scope };
    },
  );
}

export const pipfile: Reader = async (text) => {
  const { packages, "dev-packages": dev } = await parseToml(text);
  return [...tabled(packages, "runtime"), ...tabled(dev, "development")];
};

export const pipfileLock: Reader = (text) => {
  const lock = fieldsOf(JSON.parse(text));
  return tabled({ ...fieldsOf(lock.develop), ...fieldsOf(lock.default) });
};

export const pyproject: Reader = async (text) => {
  const file = await parseToml(text);
  const { project, tool, "dependency-groups": groups, "build-system": build } = file;
  const { poetry, uv } = fieldsOf(tool);
  const listed = (lists: readonly unknown[], scope: Scope): Package[] =>
    lists.flatMap(stringsOf).flatMap((one) => required(one, scope));
  const { dependencies, "optional-dependencies": extras } = fieldsOf(project);
  const { dependencies: own, "dev-dependencies": dev, group } = fieldsOf(poetry);
  return [
    ...listed([dependencies], "runtime"),
    ...Object.entries(fieldsOf(extras)).flatMap(([extra, list]) =>
      listed([list], /dev|test|doc|lint|typ/.test(extra) ? "development" : "runtime")
    ),
    ...listed([
      ...Object.values(fieldsOf(groups)),
      fieldsOf(uv)["dev-dependencies"],
      fieldsOf(build).requires,
    ], "development"),
    ...tabled(own, "runtime"),
    ...[dev, ...Object.values(fieldsOf(group)).map((one) => fieldsOf(one).dependencies)]
      .flatMap((table) => tabled(table, "development")),
  ].filter(({ name }) => name !== normal(fieldsOf(project).name));
};

/** The lockfiles of uv and Poetry. The project's own packages are in the first. */
export const pythonLock: Reader = async (text) =>
  listOf((await parseToml(text)).package).map(fieldsOf).flatMap(({ name, version, source }) =>
    typeof version !== "string" || fieldsOf(source).editable || fieldsOf(source).virtual
      ? []
      : { name: normal(name), version }
  );
