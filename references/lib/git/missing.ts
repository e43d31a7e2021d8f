/** A partial clone has the files that `git diff` fetched, and may lack any that did not change. */
import { RecapError } from "../base/errors.ts";
import { firstFew, shownPath } from "../base/text.ts";

export class MissingObjects extends RecapError {
  /** @param paths The files that are missing. There are none where git lacks their folders too. */
  constructor(readonly paths: readonly string[] = []) {
    super(
      "objects are missing from this partial clone, and diff-recap never fetches; " +
        "run git diff on the same range once to fetch them",
    );
  }
}

/** A blast radius reads all of a language's files, which are too many to name. */
export const BLAST_FILES = "files that the blast radius needs";

/** What a comparison had to do without. */
export interface Lacking {
  readonly missing: Set<string>;
}

/**
 * Gives no answer where the work needed what the clone lacks, and the recap is then partial. A file
 * that is missing must not be taken for one that is absent or empty: say less instead.
 *
 * @param what Names what is missing, in place of the files.
 */
export async function unlessMissing<T>(
  { missing }: Lacking,
  work: T | Promise<T>,
  what?: string,
): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof MissingObjects)) throw error;
    const names = what ? [what] : error.paths.map(shownPath);
    for (const name of names.length > 0 ? names : ["unchanged folders"]) missing.add(name);
  }
}

/** The sentence for a `partial:` line, if anything was missing. */
export function gapsFrom({ missing }: Lacking): string[] {
  const names = firstFew([...missing].sort());
  return names ? [`facts may be left out, since this partial clone lacks ${names}`] : [];
}
