/** Finds the links to either end of the range that lead nowhere. */
import { Buffer } from "node:buffer";
import { fileName, shownPath, storedPath } from "../base/paths.ts";
import { plural } from "../base/text.ts";
import type { Comparison } from "../git/diff.ts";
import { openSnapshot } from "../git/snapshot.ts";
import { shortId } from "../recap/identity.ts";

/** A file at a commit, on any host: `/blob/ID/src/(app)/a.md?plain=1#L4-L9`. */
const LINK =
  /https?:\/\/[^\s()]{1,300}?\/(?:blob|blame|src|src\/commit)\/([\da-f]{7,64})\/((?:[^\s?#()<>"`]|\([^\s()]*\))+)(?:\?[\w=&-]*)?(?:#([^\s()<>]*))?/g;

interface Link {
  readonly commit: string;
  readonly path: string;
  /** The last line that it points at. A link to a whole file has 0. */
  readonly line: number;
}

export async function adviceOnLinks(
  { repository, ends: { base, head } }: Comparison,
  texts: readonly string[],
): Promise<string[]> {
  const links = texts.flatMap(linksIn);
  const advice: string[] = [];
  for (const end of new Set([base, head])) {
    const own = links.filter(({ commit }) => end.startsWith(commit.slice(0, 7)));
    if (own.length === 0) continue;
    const { paths, read } = await openSnapshot(repository, end);
    const lengths = new Map<string, number>();
    await read(new Set(own.map(({ path }) => path)), (path, text) => {
      lengths.set(path, text.replace(/\n$/, "").split("\n").length);
    });

    for (const { commit, path, line } of own) {
      const length = lengths.get(path) ?? Infinity;
      const isFolder = () => paths.values().some((file) => file.startsWith(`${path}/`));
      if (!end.startsWith(commit)) advice.push(`a link has ${commit} for the commit ${end}`);
      else if (!paths.has(path) && !isFolder()) {
        advice.push(`a link leads to ${shownPath(path)}, which is no file at ${shortId(end)}`);
      } else if (line > length) {
        const size = plural(length, "line");
        advice.push(`a link leads to line ${line} of ${shownPath(path)}, which has ${size}`);
      }
    }
  }
  return [...new Set(advice)];
}

function linksIn(text: string): Link[] {
  return Array.from(text.matchAll(LINK), ([, commit = "", address = "", anchor = ""]) => {
    // A bare address may end a sentence.
    const file = address.replace(/[.,;:!/]$/, "");
    // Bitbucket has `#a.ts-4` or `#lines-4:9` where the others have `#L4` or `#L4-L9`.
    const usual = anchor.replace(`${fileName(file)}-`, "L").replace("lines-", "L");
    const [, first, last] = /^L(\d+)(?:[-:]L?(\d+))?/.exec(usual) ?? [];
    return { commit, path: decoded(file), line: Number(last ?? first ?? 0) };
  });
}

/** An address escapes a name's bytes, which need not be UTF-8. */
function decoded(file: string): string {
  const raw = Buffer.from(file).toString("latin1");
  return storedPath(
    raw.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16))),
  );
}
