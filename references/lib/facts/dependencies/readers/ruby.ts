import type { Package, Reader } from "../packages.ts";

export const gemfile: Reader = (text) => {
  let group = "";
  return text.split("\n").flatMap((line): Package | [] => {
    if (/^(?:group|end)\b/.test(line)) group = line.startsWith("group") ? line : "";
    const [, call = "", name, versions = "", rest] =
      /^\s*(gem|\w+\.add_\w*dependency)[ (]+["']([^"']+)["']((?:\s*,\s*\[?["'][^"']+["'])*)([^#]*)/
        .exec(line) ?? [];
    const groups = `${call} ${group} ${/groups?\b.*/.exec(rest ?? "") ?? ""}`;
    const scope = /development|test/.test(groups) && !groups.includes("production")
      ? "development"
      : "runtime";
    return name
      ? { name, version: versions.match(/(?<=["'])[^"',]+(?=["'])/g)?.join(", ") ?? "*", scope }
      : [];
  });
};

export const gemfileLock: Reader = (text) => {
  const [specs = "", asked] = text.split(/^DEPENDENCIES$/m);
  const direct = new Set(asked?.split("\n\n")[0]?.match(/(?<=^ {2})[^\s!]+/gm));
  const others = specs.replace(/^PATH\n(?:.+\n)*/gm, "");
  return asked === undefined
    ? undefined
    : [...others.matchAll(/^ {4}(\S+) \(([^-)]+)/gm)].map(([, name = "", version = ""]) => (
      {
        name,
        version,
        scope: direct.has(name) ? undefined : "indirect",
        isDirect: direct.has(name),
      }
    ));
};
