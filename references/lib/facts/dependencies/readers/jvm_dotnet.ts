/** Maven, Gradle and NuGet, whose versions may be variables. */
import { fieldsOf, stringOf } from "../../../input/read_input.ts";
import type { Lister, Package } from "../packages.ts";
import { around, AS, checked, declaredIn, matched, parseToml, without } from "../packages.ts";

/** Gives a version such as `${a.version}` each value that the file defines for it, up to a few. */
function withVariables(all: readonly Package[], definitions: RegExpExecArray[]): Package[] {
  const byName = Map.groupBy(definitions, ([, name]) => name);
  return all.flatMap((one) => {
    const [use = "", name] = /\$[{(]?(?:[\w.]*?\bext\.)?([\w.-]+)[})]?/.exec(one.version) ?? [];
    return byName.get(name)?.slice(0, 10).map(({ 2: value = "", index }) => (
      { ...one, version: one.version.replace(use, () => value.trim()), versionAt: index }
    )) ?? one;
  }).map((one) => one.version.includes("$") ? { ...one, version: "" } : one);
}

const XML_COMMENT = /<!--[^]*?(?:-->|$)/g;
/** An element with only text in it: its name, and that text. */
const LEAF = /<([\w.-]+)(?:\s[^<>]*)?>([^<]*)<\/\1>/g;
/** A plugin's own tags come before any dependency that it holds. */
const COORDINATES =
  /<(dependency|plugin|parent|extension|path|annotationProcessorPath)(?:\s[^<>]*)?>(?:(?!<\/?(?:dependency|plugin|parent|extension|path)[\s>])[^])*/g;

/** The first leaf of each name, but for those of what is excluded or configured. */
function leavesIn(xml: string): Record<string, { text: string; at: number } | undefined> {
  const own = without(/<(configuration|exclusions)[^]*?(?:<\/\1>|$)/g, xml);
  const all = matched(own, LEAF, ([, name, text = ""], at) => [[name, { text: text.trim(), at }]]);
  return Object.fromEntries(all.reverse());
}

export const pom: Lister = (source) => {
  const text = without(XML_COMMENT, checked(source, /<\/project>/));
  const propertiesAround = around(/<properties>[^]*?(?:<\/properties>|$)/g, text);
  const managementAround = around(/<(\w+Management)>[^]*?(?:<\/\1>|$)/g, text);
  const buildAround = around(/<build>[^]*?(?:<\/build>|$)/g, text);
  const [parent = ""] = /<parent>[^]*?(?:<\/parent>|$)/.exec(text) ?? [];
  const head = text.replace(parent, "").replace(/<(?:dependenc|build|profiles)[^]*/, "");
  const own = leavesIn(head + parent);

  const declared = matched<Package>(text, COORDINATES, ([inside = "", tag], start) => {
    const { groupId, artifactId, version, scope } = leavesIn(inside);
    const group = groupId?.text.replace("${project.groupId}", own.groupId?.text ?? "");
    const isOwn = !!group && group === own.groupId?.text && version?.text === own.version?.text;
    const isRuntime = tag === "parent" ||
      tag === "dependency" && scope?.text !== "test" && !buildAround(start);
    return !artifactId ? [] : {
      name: `${group ?? "org.apache.maven.plugins"}:${artifactId.text}`,
      at: start + artifactId.at,
      versionAt: start + (version ?? artifactId).at,
      version: isOwn ? "" : version?.text ?? "",
      scope: isRuntime ? "runtime" : "development",
      isIncidental: isOwn || scope?.text !== "import" && !!managementAround(start),
    };
  });
  const properties = [...text.matchAll(LEAF)].filter(({ index }) => propertiesAround(index));
  return withVariables(declared, properties);
};

export const gradleCatalog: Lister = async (text) => {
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
    const versionAt = ref ? ["versions", ref] : path;
    return { name, version: asked, versionAt, asker: path.join(".") };
  });
};

const DECLARATION =
  /(?=\S)(?<=^[ \t]*|[{;] ?)"?(\w*(?:[iI]mplementation|[aA]pi|[cC]ompile|Only|[aA]nnotationProcessor)|classpath|kapt\w*|ksp\w*|coreLibraryDesugaring|(\w+)(?=[ (]+["'][\w.-]+:[\w.-]+:))"?[ (]+(?![ ({=]|project\b)((?:.*,\n)*.*)/gm;
const NOT_SHIPPED = /test|classpath|kapt|ksp|processor|compileOnly/i;
const SHORT_NOTATION = /["']([\w.-]+):([\w.-]+)(?::([^"':@]+))?[^"']*["']/g;
const NAMED_NOTATION =
  /group\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)["'](?:,\s*version\s*[:=]\s*["'](.*?)["'])?/g;
const PLUGIN = /\bid[ (]+["']([\w.-]+)["'][ ).]*version[ (]+["'](.*?)["']/g;

export const gradleScript: Lister = (source) => {
  const text = without(/(?<!\S)(?:\/\/.*|\/\*[^]*?(?:\*\/|$))/g, checked(source));
  const constraintsAround = around(/^([ \t]*)constraints\s*\{[^]*?(?:^\1\}|(?![^]))/gm, text);
  const libraries = matched<Package>(text, DECLARATION, ([whole = "", asker = "", own], start) => {
    const found = [...whole.matchAll(SHORT_NOTATION), ...whole.matchAll(NAMED_NOTATION)];
    if (found.length === 0) return { name: "", at: start, version: "" };
    const role = NOT_SHIPPED.test(asker) ? AS.development : AS.runtime;
    // A configuration of the script's own may be for anything.
    const traits = { ...role, asker, isIncidental: !!own || !!constraintsAround(start) };
    return found.map(({ 1: group, 2: artifact, 3: version = "", index }) => (
      { name: `${group}:${artifact}`, at: start + index, version, ...traits }
    ));
  });
  // A plugin that loses its version here is still applied.
  const plugins = matched(text, PLUGIN, ([, name = "", version = ""], at) => (
    { name, at, version, ...AS.tool }
  ));
  const variables = [...text.matchAll(/\b(\w+)\s*=\s*["']([^"'\n]*)["']$/gm)];
  return withVariables([...libraries, ...plugins], variables);
};

/** An element's attributes, and then its children if it has any. */
const REFERENCE =
  /<((?:Global)?PackageReference|PackageVersion)\s(?:"[^"]*"|[^<>"])*?(?:\/>|>[^]*?(?:<\/\1>|$))/gi;

export const msBuild: Lister = (source) => {
  const text = without(XML_COMMENT, checked(source, /<\/Project>|<Project\b[^<>]*\/>/));
  const declared = matched<Package>(text, REFERENCE, ([inside = "", tag = ""], at) => {
    const field = (name: string): RegExpExecArray | null =>
      new RegExp(`[\\s<]${name}(?:\\s*=\\s*["']|>)\\s*([^"'<]*)`, "i").exec(inside);
    const [included, version] = [field("Include"), field("Version(?:Override)?")];
    const isPrivate = /^all/i.test(field("PrivateAssets")?.[1] ?? "") || tag.startsWith("Global");
    return ((included ?? field("Update"))?.[1] ?? "").split(";").map((name) => ({
      name: /[$@]\(/.test(name) ? "" : name.trim(),
      at,
      versionAt: version ? at + version.index + 1 : at,
      version: version?.[1]?.trim() ?? "",
      scope: isPrivate ? "development" : "runtime",
      isIncidental: !included || tag === "PackageVersion",
    }));
  });
  return withVariables(declared, [...text.matchAll(LEAF)]);
};
