/** Rule labels that name things. The first way that names any is taken. */
import { firstFew } from "../../base/text.ts";
import { type PlacedLine, placedLines } from "../../git/hunks.ts";
import type { Account } from "../causes/account.ts";
import type { Pass } from "../pass.ts";
import { byNamedParts, shownName } from "./named_parts.ts";
import { byExports, byImports } from "./wiring.ts";

export const labels: Pass = async ({ accounts, fates }) => {
  const own = accounts.filter((account) => account.edits.length > 0 && account.totals().read > 0);
  const words = await Promise.all(
    own.map(async (account) =>
      byNamedParts(account, fates) || byExports(account) || byImports(account) ||
      await byHunkHeaders(account)
    ),
  );
  return {
    files: own.flatMap(({ file }, at) =>
      words[at] ? [[file.change.path, { label: words[at] }] as const] : []
    ),
  };
};

const DECLARED =
  /\b(?:class|struct|enum|interface|model|object|trait|fun|func|function|def[pm]?\w*|sub|module)\s+([\w.]+)|([\w.:-]+)\s*\(|^([\w.-]+):/;

const NAMES_NOTHING = /^(?:return|import|export|const|var|type|default|module\.exports|\W)*$/;

/** Git heads a hunk with the nearest line above it that starts with a letter. */
async function byHunkHeaders(account: Account): Promise<string> {
  const { hunks } = await account.file.patch();
  // Where there is a parser, a line at the margin is known to be inside nothing.
  const isInside = ({ text }: PlacedLine): boolean => !account.file.language || /^[ \t]/.test(text);
  const headers = hunks
    .filter((hunk) =>
      placedLines(hunk).some((line) =>
        line.side && account.isToRead(line.side, line[line.side]) && isInside(line)
      )
    )
    .map(({ header }) => header.replace(/^@@.*?@@/, "").trim())
    .filter((header) => !NAMES_NOTHING.test(header));
  const names = new Set(
    headers.map((header) =>
      DECLARED.exec(header)?.slice(1).find(Boolean) ?? header.replace(/\s*[{[(]$/, "")
    ),
  );
  return names.size > 0 ? `edit after ${firstFew([...names].map(shownName), 2)}` : "";
}
