/** Reads YAML in linear time. JSON is YAML, so it reads both. */
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, visit } from "yaml";
import { LineCounter, parseAllDocuments, parseDocument, YAMLParseError } from "yaml";
import { RecapError } from "../base/errors.ts";

/** A value and the line that introduces it. Scalars stay text: `1e3` and `no` are words here. */
export interface YamlNode {
  readonly value: string | Map<string, YamlNode> | YamlNode[];
  /** Names the input, for errors. */
  readonly what: string;
  readonly line: number;
}

/** Far above any honest use of `*name`, and low enough to stop a loop or an explosion. */
const MOST_ALIASES = 1000;

/** A depth that the stack can hold. */
const DEEPEST = 1000;

/** The library's own check of keys is quadratic. */
const OPTIONS = { schema: "failsafe", prettyErrors: false, uniqueKeys: false } as const;

/** A file of a repository. A key that is given twice is among its document's errors. */
export function documentsIn(text: string): Document[] {
  const documents = parseAllDocuments(text, { ...OPTIONS, logLevel: "error" });
  for (const document of documents.filter(({ errors }) => errors.length === 0)) {
    visit(document, {
      Map(_, { items }) {
        const keys = new Set(items.map(({ key }) => isScalar(key) ? key.value : key));
        if (keys.size === items.length) return;
        document.errors.push(new YAMLParseError([0, 0], "DUPLICATE_KEY", "a key is given twice"));
        return visit.BREAK;
      },
    });
  }
  return documents;
}

/** A top-level block of text, as after `description: |`, whose every space is its writer's; or a line. */
const BLOCK_OR_LINE = /^\w+: *[|>].*(?:\n(?: .*)?$)+|^.+/gm;

/** YAML takes `## Notes` or `#12` for a comment, where it ends such a block and is not indented. */
const LEFT_OUTSIDE = /^\w+: *[|>].*(?:\n(?: .*)?$)+\n(?=#[#\d])/m;

/**
 * What a person wrote for this program.
 *
 * @param what Names the input in errors.
 */
export function parseYaml(source: string, what: string): YamlNode {
  const lineCounter = new LineCounter();
  // The library takes a lone CR for no line's end, and a web page leaves no-break spaces.
  const text = source.replace(/\r\n?/g, "\n").replace(
    BLOCK_OR_LINE,
    (part) =>
      part.includes("\n") ? part : part.replace(/^[ \xa0]+/, ({ length }) => " ".repeat(length))
        .replace(/^([^:]*:)\xa0/, "$1 "),
  );
  const document = parseDocument(unfenced(text), { ...OPTIONS, lineCounter });
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const lineOf = (node: unknown) => isNode(node) ? lineAt(node.range?.[0]) : undefined;
  const fail = (line: number, reason: string): never => refuse({ what, line }, reason);
  let aliases = 0;

  function convert(node: unknown, line: number, depth = 0): YamlNode {
    if (isAlias(node)) {
      if (++aliases > MOST_ALIASES) fail(line, `more than ${MOST_ALIASES} aliases`);
      const target = node.resolve(document) ?? fail(line, "put text that starts with * in quotes");
      return convert(target, line, depth);
    }
    if (depth > DEEPEST) fail(line, `nested more than ${DEEPEST} deep`);
    if (isSeq(node)) {
      const items = node.items.map((item) => convert(item, lineOf(item) ?? line, depth + 1));
      return { value: items, what, line };
    }
    if (isMap(node)) {
      const entries = new Map<string, YamlNode>();
      for (const { key, value } of node.items) {
        const at = lineOf(key) ?? line;
        const name = isScalar(key)
          ? String(key.value)
          : fail(at, "put a key that starts with * [ or { in quotes");
        if (entries.has(name)) fail(at, `${name} is given twice; keep one`);
        entries.set(name, convert(value, at, depth + 1));
      }
      return { value: entries, what, line };
    }
    if (!isScalar(node)) return { value: "", what, line };
    // In `label: fixes #12`, YAML drops the end as a comment, and the writer would never know.
    if (node.type === "PLAIN" && /^\d/.test(node.comment ?? "")) {
      fail(line, `#${node.comment} would be lost as a comment; put the text in quotes`);
    }
    const text = String(node.value ?? "");
    const isNull = node.type === "PLAIN" && (text === "null" || text === "~");
    return { value: isNull ? "" : text, what, line };
  }

  const block = LEFT_OUTSIDE.exec(text);
  const lost = "this line would be lost as a comment; indent it like the text above";
  if (block) fail(text.slice(0, block.index + block[0].length).split("\n").length, lost);
  const [error] = document.errors;
  const advice = "indent with spaces, and put text with a colon or a leading symbol in quotes";
  if (error) fail(lineAt(error.pos[0]), `not valid YAML or JSON (${error.message}); ${advice}`);
  return convert(document.contents, 1);
}

/** Text copied from a chat keeps its code fence. The lines keep their numbers. */
function unfenced(source: string): string {
  const lines = source.split("\n");
  const hasText = (line: string): boolean => line.trim() !== "";
  const [first, last] = [lines.findIndex(hasText), lines.findLastIndex(hasText)];
  const fence = /^\s*(`{3,}|~{3,})[\w\s]*$/.exec(lines[first] ?? "")?.[1];
  const isFenced = fence && last > first && lines[last]?.trim() === fence;
  return isFenced ? lines.with(first, "").with(last, "").join("\n") : source;
}

export function refuse({ what, line }: Omit<YamlNode, "value">, reason: string): never {
  throw new RecapError(`${what}, line ${line}: ${reason}`);
}
