import type { Package, Reader } from "../packages.ts";

/** A plugin's own tags come before any dependency that it holds. */
const COORDINATES =
  /<(dependency|plugin|parent|extension|path|annotationProcessorPath)>((?:(?!<\/?(?:dependency|plugin|parent|extension|path)>)[^])*)/g;

const NO_PACKAGE = /^(?:java|jdk|maven\.compiler|project|revision)/i;

export const pom: Reader = (source) => {
  if (!source.includes("</project>")) return undefined;
  const text = source.replace(/<!--[^]*?-->|<exclusions>[^]*?<\/exclusions>/g, "");
  const tag = (name: string, within: string): string | undefined =>
    new RegExp(`<${name}>\\s*([^<]*?)\\s*</`).exec(within.replace(/<configuration[^]*/, ""))?.[1];
  const properties = new Map(
    (text.match(/<properties>[^]*?<\/properties>/g) ?? []).reverse()
      .flatMap((block) => [...block.matchAll(/<([\w.-]+)>\s*([^<]*?)\s*<\/\1>/g)])
      .map(([, name = "", value = ""]) => [name, value]),
  );
  const head = text.replace(/<parent>[^]*?<\/parent>|<(?:dependenc|build|profiles)[^]*/g, "");
  const [ownGroup, ownVersion] = [
    tag("groupId", head) ?? tag("groupId", text),
    tag("version", head),
  ];
  const unused = new Map(properties);

  const packages = [...text.matchAll(COORDINATES)].flatMap(
    ([, role, inside = ""]): Package | [] => {
      const [group = "org.apache.maven.plugins", artifact] = [
        tag("groupId", inside),
        tag("artifactId", inside),
      ];
      const version = tag("version", inside)?.replace(/\$\{(.*?)\}/g, (whole, name: string) => {
        unused.delete(name);
        return properties.get(name) ?? whole;
      });
      const isOwn = group === ownGroup &&
        (version === ownVersion || role === "parent" && !ownVersion);
      if (!artifact || isOwn) return [];
      const isRuntime = role === "parent" ||
        role === "dependency" && tag("scope", inside) !== "test";
      return {
        name: `${group}:${artifact}`,
        version: !version || version.includes("${") ? "" : version,
        scope: isRuntime ? "runtime" : "development",
      };
    },
  );
  // A parent holds these for its modules, which name the packages.
  const shared = [...unused].flatMap(([name, version]): Package | [] =>
    /version/i.test(name) && !NO_PACKAGE.test(name) && /^\d+\.\d/.test(version)
      ? { name, version, scope: "runtime", isIncidental: true }
      : []
  );
  return [...packages, ...shared];
};
