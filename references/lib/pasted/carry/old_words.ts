/** The words that somebody supplied, as a pasted recap shows them. */
import { unguarded } from "../../faces/literal.ts";
import { type FileRow, type FoldRow, itemsOf, partsOf, type Shown } from "../shown.ts";

export interface OldRow {
  readonly shown: FileRow | FoldRow;
  /** Each is empty unless it was supplied. */
  readonly group: string;
  readonly label: string;
  /** The name of its group, whoever chose it, and what a rule said of a fold. */
  readonly under: string;
  readonly story: string;
}

export interface OldWords {
  readonly summary: string;
  readonly intent: string;
  readonly groups: ReadonlyMap<string, string>;
  readonly rows: readonly OldRow[];
}

/** What a face calls groups that it had no room for. */
const MERGED = ["other groups", "all groups"];

export function oldWords(shown: Shown): OldWords {
  const [{ hasWords, hasLabels, version } = {}] = itemsOf(shown, "trailer");
  const groups = new Map<string, string>();
  const rows: OldRow[] = [];
  let under = "";
  for (const item of itemsOf(shown, "group", "file", "fold")) {
    if (item.type === "group") {
      under = unguarded(item.name ?? "").replace(/^"([┌└+~−→…-](?: .*)?)"$/, "$1");
      if (hasWords && !MERGED.includes(under)) groups.set(under, unguarded(item.label));
      continue;
    }
    const { words, isMarkedAsRule } = partsOf(unguarded(item.label));
    const [, own = words, story = ""] =
      item.type === "fold" && (version ? STORY : FIRST_STORY).exec(words) || [];
    const isSupplied = hasLabels && !isMarkedAsRule;
    rows.push({
      shown: item,
      under,
      group: groups.has(under) ? under : "",
      label: isSupplied ? own : "",
      story: isSupplied ? story : words,
    });
  }
  const said = (type: "summary" | "intent"): string =>
    unguarded(itemsOf(shown, type).at(-1)?.text ?? "");
  return { summary: hasWords ? said("summary") : "", intent: said("intent"), groups, rows };
}

/** A fold of the bulk has a rule's words after the written ones. */
const STORY =
  /^(.*?) \(((?:renamed; )?(?:(?:formatting|comments|moved|reordered|generated|vendored|lockfiles)\b[^()]*|(?:adds |drops )?`.*))\)$/;
const FIRST_STORY = /^(.*) \((content unchanged)\)$/;
