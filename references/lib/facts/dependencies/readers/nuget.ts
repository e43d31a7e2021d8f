import type { Reader } from "../packages.ts";

/** An element's attributes, and then its children if it has any. */
const REFERENCE = /<((?:Global)?PackageReference|PackageVersion)\s([^>]*?(?:\/>|>[^]*?<\/\1>))/g;

export const msBuild: Reader = (text) =>
  [...text.replace(/<!--[^]*?-->/g, "").matchAll(REFERENCE)].flatMap(([, , inside = ""]) => {
    const field = (name: string): string | undefined =>
      new RegExp(`\\b${name}(?:\\s*=\\s*"|>)([^"<]*)`, "i").exec(inside)?.[1];
    const [name, version = ""] = [field("Include"), field("Version")];
    const scope = field("PrivateAssets")?.toLowerCase() === "all" ? "development" : "runtime";
    return name ? { name, version: version.includes("$(") ? "" : version, scope } : [];
  });
