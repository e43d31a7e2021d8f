/** JSON and TOML. A library says that the text is valid, and the small parser gives it its nodes. */
import { visit } from "jsonc-parser";
import { parse, TomlError } from "smol-toml";
import { TOO_DEEP, Unparsed } from "./parser.ts";
import { JSON_TEXT, readBrackets, TOML_TEXT } from "./plain/brackets.ts";
import { blanked, type Reading, type Tree } from "./tree.ts";

/** In any other file, a comment or a last comma breaks whatever reads it. */
const LENIENT =
  /\.json[c5]$|(?:^|\/)(?:[jt]sconfig[^/]*|deno|\.?devcontainer|\.eslintrc|\.vscode\/[^/]+)\.json$/;

/** Keys keep their order and numbers their digits, since some readers go by both. */
export function parseJson(tree: Tree): Reading {
  const [reading, isLenient] = [readBrackets(tree, JSON_TEXT), LENIENT.test(tree.path)];
  visit(tree.text.replace(/^\ufeff/, " "), {
    onError() {
      throw new Unparsed();
    },
  }, { disallowComments: !isLenient, allowTrailingComma: isLenient });
  return reading;
}

/** Before TOML 1.1, an inline table has one line and no last comma. */
const SINCE_1_1 = /[{,][ \t\r]*\n\s*(?:[\w.-][\w. -]*)?=|(?:,\s*|\n[ \t\r]*)\}/;

export function parseToml(tree: Tree): Reading {
  try {
    parse(tree.text.replace(/^\ufeff/, ""), { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new Unparsed(error.message.includes("excessively nested") ? TOO_DEEP : "");
  }
  const reading = readBrackets(tree, TOML_TEXT);
  const code = blanked(tree.text, reading.comments);
  return { ...reading, isBroken: SINCE_1_1.test(code.split(TOML_TEXT.string).join("_")) };
}
