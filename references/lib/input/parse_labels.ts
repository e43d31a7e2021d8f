import type { FileWords, Labels } from "../recap/apply_labels.ts";
import { statedDiffstat } from "../recap/stated_count.ts";
import { entriesOf, fields, parseYaml, proseOf, refuse, textOf, type YamlNode } from "./yaml.ts";

const LONGEST_WORDS = 2000;

/** Reads a labels file, YAML or JSON. Whatever is wrong with it is refused by line. */
export function parseLabels(given: string | object): Labels {
  const source = typeof given === "string" ? given : JSON.stringify(given, null, 2);
  const top = fields(parseYaml(source, "labels"), [
    "digest",
    "description",
    "summary",
    "groups",
    "files",
  ]);
  const digest = top.get("digest");
  return {
    ...digest && textOf(digest) && { digest: { value: textOf(digest), line: digest.line } },
    description: proseOf(top.get("description")),
    summary: words(top.get("summary")),
    groups: new Map(entriesOf(top.get("groups")).map(groupWords)),
    files: entriesOf(top.get("files")).map(fileWords),
  };
}

function groupWords([name, node]: [string, YamlNode]): [string, string] {
  return [words({ ...node, type: "text", text: name }), words(node)];
}

function fileWords([pattern, node]: [string, YamlNode]): FileWords {
  const { line } = node;
  if (node.type === "text") return { pattern, group: "", label: words(node), line };
  const given = fields(node, ["group", "label"]);
  return { pattern, group: words(given.get("group")), label: words(given.get("label")), line };
}

function words(node?: YamlNode): string {
  if (!node) return "";
  const given = textOf(node);
  if (given.length > LONGEST_WORDS) refuse(node, `over ${LONGEST_WORDS} characters; shorten it`);
  const count = statedDiffstat(given);
  if (count) refuse(node, `"${count}" states a count, which only git may do; reword it`);
  return given;
}
