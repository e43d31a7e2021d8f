import { isAbsolute, join, posix, relative, sep } from "node:path";
import { RecapError } from "../base/errors.ts";
import { exists } from "../input/stat.ts";
import type { Repository } from "./repository.ts";

const MAGIC = /^:(?:\([^)]*\)|[/!^]*:?)/;
const FROM_TOP = /^:(?:[!^]*\/|\((?:.*,)?top[,)])/;
const OUTSIDE = /^\.\.(?:[/\\]|$)/;
const WILDCARD = /[*?[\\]/g;

/**
 * Rewrites a pathspec typed in a subfolder so that it means the same from the top. A recap shows
 * its filter, and the reader may stand anywhere.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(fromTop({ cwd: "/app", prefix: "src/" }, ":!*.md"), ":!src/*.md");
 * ```
 */
export function fromTop({ cwd, prefix }: Pick<Repository, "cwd" | "prefix">, spec: string): string {
  if (spec === "") throw new RecapError("a path after -- is empty; use . for everything");
  const magic = spec.match(MAGIC)?.[0] ?? "";
  const pattern = spec.slice(magic.length);
  if (FROM_TOP.test(magic)) return spec;

  // Git matches the folder literally, even where the pattern is a glob.
  const isGlob = pattern.search(WILDCARD) >= 0 && !magic.includes("literal");
  const path = isAbsolute(pattern)
    ? relative(cwd, throughLinks(cwd, pattern)).replaceAll(sep, "/") || "."
    : posix.join(isGlob ? prefix.replace(WILDCARD, "\\$&") : prefix, pattern);
  if (OUTSIDE.test(path)) throw new RecapError(`${spec} is outside the repository`);
  return magic + (path.startsWith(":") ? "./" : "") + path;
}

/** Follows symlinks as far as the repository. One inside it is a file like any other. */
function throughLinks(top: string, path: string): string {
  const segments = join(path).split(sep);
  for (let depth = 2; depth <= segments.length; depth++) {
    const start = segments.slice(0, depth).join(sep);
    if (!exists(start)) break;
    const real = Deno.realPathSync(start);
    if (!OUTSIDE.test(relative(top, real))) return join(real, ...segments.slice(depth));
  }
  return path;
}
