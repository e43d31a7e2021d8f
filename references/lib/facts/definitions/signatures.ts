import { oneLine } from "../../base/text.ts";
import type { Item } from "./items.ts";

export interface Signature {
  readonly text: string;
  /** The same for two that ask the same of a caller, however they are laid out or declared. */
  readonly key: string;
}

/** Before a name, these say how it is declared and not how it is called. So does a Go receiver. */
const DECLARING =
  /^func\s*\(.*|\b(?:export|default|const|let|var|function|func|public|protected|pub|final|override|virtual|sealed|synchronized|readonly|module|exports)\b|[.=]/gs;

/** One for each overload. */
export function signaturesOf({ account, side, overloads }: Item): Signature[] {
  return overloads.map(({ name, signature }) => {
    const text = (account.outline[side]?.codeIn(signature) ?? "").replace(
      /\s*(?:=>|[:;,{])?\s*$/,
      "",
    ).trim();
    const at = text.search(new RegExp(`(?<![\\w$])${name.replace(/\W/g, "\\$&")}(?![\\w$)])`));
    const [prefix, rest] = at < 0 ? ["", text] : [text.slice(0, at), text.slice(at + name.length)];
    const isAsync = /^[^(]*\basync\b/.test(text);
    const key = [
      isAsync,
      prefix.replace(DECLARING, "").replace("async", ""),
      rest.replace(/^\s*[=:]\s*(?:async\b)?\s*(?:function\b)?/, ""),
    ]
      .join(" ").replaceAll("'", '"').replace(
        /[\s,;()]|\bmut\b(?= \w+:)|\bfinal\b|@\w+|(?<=[:=(<]\s*)[|&](?=\s)/g,
        "",
      );
    return { key, text: oneLine(text).replace(/(?<=[(<]) |,? (?=\))/g, "") };
  });
}
