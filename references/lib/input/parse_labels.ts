import type { FileWords, Labels } from "../recap/apply_labels.ts";
import { RecapError } from "../recap/errors.ts";
import { statedCount } from "../recap/stated_count.ts";
import { oneLine } from "../recap/text.ts";
import { parseYaml, type YamlNode } from "./yaml.ts";

const LONGEST_WORDS = 2000;

/** Reads a labels file, YAML or JSON. Whatever is wrong with it is refused by line. */
export function parseLabels(source: string): Labels {
  const top = fields(parseYaml(source, "labels"), ["digest", "summary", "groups", "files"]);
  const digest = top.get("digest");
  return {
    ...digest && text(digest) && { digest: { value: text(digest), line: digest.line } },
    summary: words(top.get("summary")),
    groups: new Map(
      entries(top.get("groups")).map((
        [name, node],
      ) => [words({ type: "text", text: name, line: node.line }), words(node)]),
    ),
    files: entries(top.get("files")).map(([pattern, node]) => fileWords(pattern, node)),
  };
}

function fileWords(pattern: string, node: YamlNode): FileWords {
  const { line } = node;
  if (node.type === "text") return { pattern, group: "", label: words(node), line };
  const given = fields(node, ["group", "label"]);
  return { pattern, group: words(given.get("group")), label: words(given.get("label")), line };
}

function entries(node?: YamlNode): [string, YamlNode][] {
  if (node?.type === "map") return [...node.entries];
  if (!node || node.type === "text" && node.text === "") return [];
  return refuse(
    node,
    `wanted "key: value" entries, found ${node.type === "list" ? "a list" : "text"}`,
  );
}

function fields(node: YamlNode, known: readonly string[]): Map<string, YamlNode> {
  const given = new Map(entries(node));
  for (const [key, value] of given) {
    if (known.includes(key)) continue;
    const cutAtComma = value.type === "text" && value.text === "";
    refuse(
      value,
      `unknown key "${key}"; the keys here are ${known.join(", ")}` +
        (cutAtComma ? ", and text with a comma inside { } needs quotes" : ""),
    );
  }
  return given;
}

function text(node: YamlNode): string {
  if (node.type === "text") return oneLine(node.text);
  return refuse(node, `wanted text, found a ${node.type}; put the text in quotes`);
}

function words(node?: YamlNode): string {
  if (!node) return "";
  const given = text(node);
  if (given.length > LONGEST_WORDS) refuse(node, `over ${LONGEST_WORDS} characters; shorten it`);
  const count = statedCount(given);
  if (count) refuse(node, `"${count}" states a count, which only git may do; reword it`);
  return given;
}

function refuse(node: YamlNode, reason: string): never {
  throw new RecapError(`labels, line ${node.line}: ${reason}`);
}
