/** The hosts whose ways are known: their links to a file or a line, and whether they show HTML. */
import { fileName, rawPath } from "../base/paths.ts";
import type { Remote } from "../git/repository.ts";
import { isUncommitted } from "../recap/identity.ts";
import type { Fact, Recap } from "../recap/types.ts";

/** There is no link to what the host cannot have. */
export type Linker = (place: Pick<Fact, "path" | "line" | "side">) => string | undefined;

interface Host {
  /** What stands between the project and the commit. */
  readonly route: string;
  /** The query that shows a document's source, where the host would render it. */
  readonly source: string;
  readonly showsHtmlAsText?: true;
  readonly anchor?: (line: number, name: string) => string;
}

const HOSTS = new Map<string, Host>([
  ["github.com", { route: "blob", source: "plain=1" }],
  ["gitlab.com", { route: "-/blob", source: "plain=1" }],
  ["codeberg.org", { route: "src/commit", source: "display=source" }],
  ["bitbucket.org", {
    route: "src",
    source: "fileviewer=file-view-default",
    showsHtmlAsText: true,
    anchor: (line, name) => `${name}-${line}`,
  }],
]);

/** The hosts' other names, which take SSH on port 443. */
const ALIAS = /^(?:www|ssh|altssh)\./;
const RENDERED = /\.(?:mdx?|markdown|rst|adoc|asciidoc|org|rdoc|textile|[ct]sv|svg|ipynb)$/i;

export function rendersHtml(remote?: Remote): boolean {
  return !HOSTS.get(remote?.host.replace(ALIAS, "") ?? "")?.showsHtmlAsText;
}

export function linkerFor({ range, rows }: Recap, remote?: Remote): Linker | undefined {
  const site = remote?.host.replace(ALIAS, "") ?? "";
  const host = HOSTS.get(site);
  if (!remote || !host || isUncommitted(range.head)) return undefined;
  const { route, source, anchor = (line) => `L${line}` } = host;
  // What was last seen is replayed into a tree that no host has.
  const commits = { before: !range.lastSeen && range.base, after: range.head };
  const submodules = new Set(
    rows.filter(({ flags }) => flags.includes("submodule")).map(({ path }) => path),
  );

  return ({ path, line, side = "after" }) => {
    if (!path || !commits[side] || submodules.has(path)) return undefined;
    const file = encoded(path);
    const within = line
      ? `${RENDERED.test(file) ? `?${source}` : ""}#${anchor(line, fileName(file))}`
      : "";
    return `https://${site}/${remote.project}/${route}/${commits[side]}/${file}${within}`;
  };
}

/** By bytes, since a name need not be UTF-8. Nothing is left that Markdown could read. */
function encoded(path: string): string {
  const hex = (byte: string) => byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0");
  return rawPath(path).replace(/[^\w./-]/g, (byte) => `%${hex(byte)}`);
}
