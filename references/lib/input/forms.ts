/** What a person or a model fills in, as YAML or JSON. Whatever is wrong is refused by line. */
import { oneLine } from "../base/text.ts";
import { type FileWords, type Labels, statedDiffstat } from "../recap/apply_labels.ts";
import { redact } from "../secrets/redact.ts";
import { parseYaml, refuse, type YamlNode } from "./yaml.ts";

const LABELS_KEYS = ["digest", "description", "summary", "groups", "files"];
const ROW_KEYS = ["what", "where", "status", "context"];
const LONGEST_WORDS = 2000;

export function parseLabels(given: string | object): Labels {
  const source = typeof given === "string" ? given : JSON.stringify(given, null, 2);
  const top = fields(parseYaml(source, "labels"), LABELS_KEYS);
  const [digest, groups] = [top.get("digest"), entriesOf(top.get("groups"))];
  return {
    ...digest && textOf(digest) && { digest: { value: textOf(digest), line: digest.line } },
    description: proseOf(top.get("description")),
    summary: words(top.get("summary")),
    groups: new Map(groups.map(([name, node]) => [words({ ...node, value: name }), words(node)])),
    files: entriesOf(top.get("files")).map(fileWords),
  };
}

function fileWords([pattern, node]: [string, YamlNode]): FileWords {
  const { line } = node;
  if (typeof node.value === "string") return { pattern, group: "", label: words(node), line };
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

/** What a model says happened in a conversation: a list in YAML or JSON, bare or under `rows`. */
export function parseRows(source: string): ReturnType<typeof rowOf>[] {
  const top = parseYaml(source, "rows");
  const isKeyed = top.value instanceof Map && top.value.has("rows");
  const list = isKeyed && fields(top, ["rows"]).get("rows") || top;
  if (Array.isArray(list.value)) return list.value.map(rowOf);
  if (list.value === "") return [];
  return refuse(list, 'wanted a list of rows, each like "- {what: …, where: …, status: …}"');
}

function rowOf(node: YamlNode): { what: string; where: string; status: string; context?: string } {
  const given = fields(node, ROW_KEYS);
  const cells = ROW_KEYS.map((key) => redact(textOf(given.get(key))));
  const [what = "", where = "", status = "", context] = cells;
  if (!what) refuse(node, 'this row has no "what"');
  return { what, where, status, ...context && { context } };
}

/** A map's entries. A key with nothing after it has none. */
function entriesOf(node?: YamlNode): [string, YamlNode][] {
  if (!node?.value) return [];
  if (node.value instanceof Map) return [...node.value];
  const found = Array.isArray(node.value) ? "a list" : "text";
  return refuse(node, `wanted "key: value" entries, found ${found}`);
}

/** A map that may have only these keys, in any case. */
function fields(node: YamlNode, known: readonly string[]): Map<string, YamlNode> {
  const given = new Map<string, YamlNode>();
  for (const [written, entry] of entriesOf(node)) {
    const key = written.trim().toLowerCase();
    if (given.has(key)) refuse(entry, `${key} is given twice; keep one`);
    given.set(key, entry);
    if (known.includes(key)) continue;
    const hint = entry.value === "" ? ", and text with a comma inside { } needs quotes" : "";
    refuse(entry, `unknown key "${written}"; the keys here are ${known.join(", ")}${hint}`);
  }
  return given;
}

/** A value as it was written; empty where there is none. */
function proseOf(node?: YamlNode): string {
  if (!node) return "";
  if (typeof node.value === "string") return node.value;
  const found = Array.isArray(node.value) ? "a list" : "a map";
  return refuse(node, `wanted text, found ${found}; put the text in quotes`);
}

/** A value as one printable line. */
function textOf(node?: YamlNode): string {
  return oneLine(proseOf(node));
}
