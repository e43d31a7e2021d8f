/** Maven, Gradle and NuGet, whose versions may be variables. */
import { fieldsOf, stringOf } from "../../../input/loose.ts";
import {
  around,
  AS,
  declaredIn,
  forPatterns,
  type Package,
  parseToml,
  type Reader,
} from "../packages.ts";

/** Gives a version such as `${a.version}` each value that the file defines for it, up to a few. */
function withVariables(
  all: readonly Package[],
  definitions: readonly RegExpExecArray[],
): Package[] {
  const byName = Map.groupBy(definitions, ([, name]) => name);
  return all.flatMap((one) => {
    const [use = "", name] = /\$[{(]?(?:[\w.]*?\bext\.)?([\w.-]+)[})]?/.exec(one.version) ?? [];
    return byName.get(name)?.slice(0, 10).map(({ 2: value = "", index }) => (
      { ...one, version: one.version.replace(use, () => value.trim()), versionAt: index }
    )) ?? one;
  }).map((one) => one.version.includes("$") ? { ...one, version: "" } : one);
}

/** An element with only text in it: its name, and that text. */
const LEAF = /<([\w.-]+)(?:\s[^<>]*)?>([^<]*)<\/\1>/g;
/** A plugin's own tags come before any dependency that it holds. */
const COORDINATES =
  /<(dependency|plugin|parent|extension|path|annotationProcessorPath)(?:\s[^<>]*)?>(?:(?!<\/?(?:dependency|plugin|parent|extension|path)[\s>])[^])*/g;
const SETTINGS = /<configuration[^]*?(?:<\/configuration>|$)/g;
const NO_PACKAGE = /^(?:java|jdk|maven\.compiler|project|revision)/i;

/** The first of each element that has only text. */
function leavesIn(xml: string): Record<string, { text: string; index: number } | undefined> {
  const all = [...forPatterns(xml, { comments: SETTINGS }).matchAll(LEAF)].reverse();
  return Object.fromEntries(
    all.map(({ 1: name, 2: text = "", index }) => [name, { text: text.trim(), index }]),
  );
}

export const pom: Reader = (source) => {
  const comments = /<!--[^]*?(?:-->|$)|<exclusions>[^]*?(?:<\/exclusions>|$)/g;
  const text = forPatterns(source, { mark: /<\/project>/, comments });
  const propertiesAround = around(/<properties>[^]*?(?:<\/properties>|$)/g, text);
  const properties = [...text.matchAll(LEAF)].filter(({ index }) => propertiesAround(index));
  const managementAround = around(/<(\w+Management)>[^]*?(?:<\/\1>|$)/g, text);
  const [parent = ""] = /<parent>[^]*?(?:<\/parent>|$)/.exec(text) ?? [];
  const own = leavesIn(
    text.replace(parent, "").replace(/<(?:dependenc|build|profiles)[^]*/, "") + parent,
  );

  const declared = [...text.matchAll(COORDINATES)].flatMap(
    ({ 0: inside, 1: tag, index }): Package | [] => {
      const { groupId, artifactId, version, scope } = leavesIn(inside);
      const group = groupId?.text.replace("${project.groupId}", own.groupId?.text ?? "");
      const isOwn = !!group && group === own.groupId?.text && version?.text === own.version?.text;
      const isRuntime = tag === "parent" || tag === "dependency" && scope?.text !== "test";
      return !artifactId ? [] : {
        name: `${group ?? "org.apache.maven.plugins"}:${artifactId.text}`,
        at: index + artifactId.index,
        versionAt: index + (version ?? artifactId).index,
        version: isOwn ? "" : version?.text ?? "",
        scope: isRuntime ? "runtime" : "development",
        isIncidental: isOwn || scope?.text !== "import" && !!managementAround(index),
      };
    },
  );
  const packages = withVariables(declared, properties);
  // A parent holds these for its modules, which name the packages.
  const used = new Set(packages.map(({ versionAt }) => versionAt));
  const shared = properties.flatMap(({ 1: name = "", 2: version = "", index: at }): Package | [] =>
    !used.has(at) && /version/i.test(name) && !NO_PACKAGE.test(name) && /^\d+\.\d/.test(version)
      ? { name, at, version, ...AS.constraint }
      : []
  );
  return [...packages, ...shared];
};

export const gradleCatalog: Reader = async (text) => {
  const catalog = await parseToml(text);
  const sections = { libraries: AS.runtime, plugins: AS.development };
  return declaredIn(catalog, sections, (value, _, path) => {
    const parts = stringOf(value)?.split(":") ?? [];
    const [short] = parts.splice(path[0] === "plugins" ? 1 : 2);
    const { module, id, group, name: artifact, version = short } = fieldsOf(value);
    const name = parts.join(":") || String(module ?? id ?? `${group}:${artifact}`);
    const ref = stringOf(fieldsOf(version).ref);
    const own = ref ? fieldsOf(catalog.versions)[ref] : version;
    const { strictly, require, prefer } = fieldsOf(own);
    const asked = stringOf(own) ?? [strictly ?? require, prefer].filter(Boolean).join("!!");
    return {
      name,
      versionAt: ref ? ["versions", ref] : path,
      version: asked,
      asker: path.join("."),
    };
  }).flatMap((one) => [
    one,
    // Scripts ask by the alias, so they all get another package when it names one.
    {
      name: one.asker ?? "",
      at: one.at,
      version: "",
      source: one.name,
      scope: one.scope,
      isIncidental: true,
    },
  ]);
};

const DECLARATION =
  /(?=\S)(?<=^[ \t]*|[{;] ?)"?(\w*(?:[iI]mplementation|[aA]pi|[cC]ompile|Only|[aA]nnotationProcessor)|classpath|kapt\w*|ksp\w*|coreLibraryDesugaring)"?[ (]+(?![ ({=]|project\b)((?:.*,\n)*.*)/gm;
const SHORT_NOTATION = /["']([\w.-]+):([\w.-]+)(?::([^"':@]+))?[^"']*["']/g;
const NAMED_NOTATION =
  /group\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)["'](?:,\s*version\s*[:=]\s*["'](.*?)["'])?/g;
const PLUGIN = /\bid[ (]+["']([\w.-]+)["'][ ).]*version[ (]+["'](.*?)["']/g;

export const gradleScript: Reader = (source) => {
  const text = forPatterns(source, { comments: /(?<!\S)(?:\/\/.*|\/\*[^]*?(?:\*\/|$))/g });
  const constraintsAround = around(/^([ \t]*)constraints\s*\{[^]*?(?:^\1\}|(?![^]))/gm, text);
  const libraries = [...text.matchAll(DECLARATION)].flatMap(
    ({ 0: whole, 1: asker = "", index }): Package[] => {
      const found = [...whole.matchAll(SHORT_NOTATION), ...whole.matchAll(NAMED_NOTATION)];
      if (found.length === 0) return [{ name: "", at: index, version: "" }];
      const role = /test|classpath|kapt|ksp|processor/i.test(asker) ? AS.development : AS.runtime;
      const traits = { ...role, asker, isIncidental: !!constraintsAround(index) };
      return found.map(({ 1: group, 2: artifact, 3: version = "", index: offset }) => (
        { name: `${group}:${artifact}`, at: index + offset, version, ...traits }
      ));
    },
  );
  // A plugin that loses its version here is still applied.
  const plugins = [...text.matchAll(PLUGIN)]
    .map(({ 1: name = "", 2: version = "", index: at }) => ({ name, at, version, ...AS.tool }));
  const variables = [...text.matchAll(/\b(\w+)\s*=\s*["']([^"'\n]*)["']$/gm)];
  return withVariables([...libraries, ...plugins], variables);
};

/** An element's attributes, and then its children if it has any. */
const REFERENCE =
  /<((?:Global)?PackageReference|PackageVersion)\s(?:"[^"]*"|[^<>"])*?(?:\/>|>[^]*?(?:<\/\1>|$))/gi;

export const msBuild: Reader = (source) => {
  const text = forPatterns(source, {
    mark: /<\/Project>|<Project\b[^<>]*\/>/,
    comments: /<!--[^]*?(?:-->|$)/g,
  });
  const declared = [...text.matchAll(REFERENCE)].flatMap(
    ({ 0: inside, 1: tag = "", index: at }) => {
      const field = (name: string): RegExpExecArray | null =>
        new RegExp(`[\\s<]${name}(?:\\s*=\\s*["']|>)\\s*([^"'<]*)`, "i").exec(inside);
      const [included, version] = [field("Include"), field("Version(?:Override)?")];
      const isPrivate = /^all/i.test(field("PrivateAssets")?.[1] ?? "") || tag.startsWith("Global");
      return ((included ?? field("Update"))?.[1] ?? "").split(";").map((name): Package => ({
        name: /[$@]\(/.test(name) ? "" : name.trim(),
        at,
        versionAt: version ? at + version.index + 1 : at,
        version: version?.[1]?.trim() ?? "",
        scope: isPrivate ? "development" : "runtime",
        isIncidental: !included || tag === "PackageVersion",
      }));
    },
  );
  return withVariables(declared, [...text.matchAll(LEAF)]);
};
