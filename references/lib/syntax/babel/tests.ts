/** Tests that are calls with a title, as in Jest, Vitest, Mocha, Playwright, Node and Deno. */
import type { CallExpression, Node } from "@babel/types";
import { type Definition, type Mark, type Marks, qualifiedName } from "../tree.ts";
import { childrenOf, LISTED, spanOf } from "./nodes.ts";

/** A definition as Babel's nodes. */
export interface Found extends Omit<Definition, "start" | "end" | "signature" | "lead"> {
  readonly node: Node;
  /** The function or class that the definition names, or any other value. */
  readonly value?: Node | null;
}

const MODIFIERS = "(?:\\.(?:skip|only|todo|each|for|concurrent|serial|sequential|parallel|" +
  "skipIf|runIf|todoIf|if|fails|failing|fail|fixme|ignore))*$";
const SUITE = new RegExp(`^(?:[xf]?describe|x?context|suite|test\\.describe)${MODIFIERS}`);
const TEST = new RegExp(`^(?:[xf]?it|x?test|x?specify|Deno\\.test|t\\.(?:test|step))${MODIFIERS}`);
const MAY_HOLD_ANY = /(?:\b(?:[xf]?it|x?specify|[xf]?describe|suite|x?context|step)|[tT]est)[.(]/;
/** A project's own name for `test`: `const shop = test.extend(…)`, or an imported `shopTest`. */
const OWN_NAMES =
  /\b\w+(?= = (?:(?:\w*[tT]est|base|it)\.extend|mergeTests)\b)|\b[a-z]+Test(?=[\w\s,]*\} from )/g;
const HOOK = /(?:^|\.)before(?:Each|All)?$/;

/** By a part of the call's name, or by an option's. */
const MARKS: readonly (readonly [Mark, RegExp])[] = [
  ["skip", /^x|(?:^|\.)(?:skip|todo|fixme|ignore)\b/],
  ["skip_if", /\.(?:skipIf|runIf|todoIf|if)\b/],
  ["focus", /^f(?:it|describe)|(?:^|\.)only\b/],
];

/** Makes a function that gives the tests and suites in one of a program's statements. */
export function testFinder(text: string, program: Node): (statement: Node) => Found[] {
  const ownNames = new Set(/\.extend|Tests?\b/.test(text) ? text.match(OWN_NAMES) : []);
  const calleeOf = ({ callee, arguments: given }: CallExpression): string => {
    const mayBeOwn = callee.type !== "Identifier" || given[1]?.type.endsWith("FunctionExpression");
    return dotted(callee).replace(/^\w+/, (name) => mayBeOwn && ownNames.has(name) ? "test" : name);
  };

  function testsIn(node: Node, owner?: string, conditions = ""): Found[] {
    const call = node.type === "ExpressionStatement" ? node.expression : node;
    const found = call.type === "CallExpression" && testOf(text, call, calleeOf(call));
    if (found) {
      const { kind, value } = found;
      const marks = { ...owner === undefined && ofFile, ...skipsIn(value), ...found.marks };
      const own = { ...found, marks, owner, conditions, node };
      const mayHold = value &&
        (kind === "suite" || /\bt\.(?:test|step)\(/.test(textOf(text, value)));
      const within = conditions + Object.keys(found.marks ?? {});
      return [own, ...mayHold ? testsBelow(value, qualifiedName(own), within) : []];
    }
    const source = textOf(text, node);
    if (ownNames.size === 0 && !MAY_HOLD_ANY.test(source)) return [];
    // A loop or an `if` round a test decides whether it runs.
    const isCondition = node.type !== "BlockStatement" && node.type.endsWith("Statement");
    return testsBelow(node, owner, isCondition ? conditions + /.*/.exec(source) : conditions);
  }

  function testsBelow(parent: Node, owner: string | undefined, conditions: string): Found[] {
    return childrenOf(parent).flatMap(({ node }) => testsIn(node, owner, conditions));
  }

  /** Calls such as `t.skip()` in a test, in a suite or a file, or in the hooks that they run first. */
  function skipsIn(holder?: Node | null): Marks {
    if (!holder || !/\b(?:skip|fixme)\(/.test(textOf(text, holder))) return {};
    const given = "params" in holder
      ? childrenOf(holder).filter(({ field }) => field === LISTED)
      : [];
    const words = given.flatMap(({ node }) => textOf(text, node).match(/^\w+|\bskip\b/g));
    const contexts = new Set(["this", "test", ...words]);
    const walk = (node: Node, isSure: boolean): Marks => {
      if (node.type === "CallExpression") {
        const [callee, [first]] = [calleeOf(node), node.arguments];
        if (testOf(text, node, callee)) return {};
        if (HOOK.test(callee)) return isSure ? skipsIn(node.arguments.at(-1)) : {};
        const [, context] = /^(\w+)(?:(?:\.info)?\.(?:skip|fixme)|(?<=^skip))$/.exec(callee) ?? [];
        const isPlain = !first || /^(?:["'`]|true$)/.test(textOf(text, first));
        if (context && contexts.has(context) && (!first || textOf(text, first) !== "false")) {
          return { [isSure && isPlain ? "skip" : "skip_if"]: spanOf(node).start };
        }
      }
      if (node !== holder && /Function|Class/.test(node.type)) return {};
      const passes = node === holder || /^(?:Block|Expression|Return)Statement/.test(node.type);
      return Object.assign({}, ...childrenOf(node).map((one) => walk(one.node, isSure && passes)));
    };
    return walk(holder, true);
  }

  const ofFile = skipsIn(program);
  return (statement) => testsIn(statement);
}

function testOf(
  text: string,
  call: CallExpression,
  callee: string,
): Omit<Found, "node"> | undefined {
  const kind = SUITE.test(callee) ? "suite" : TEST.test(callee) ? "test" : undefined;
  const [first, second] = call.arguments;
  if (!kind || !first) return undefined;

  const title = propertyOf(first, "name") ?? first;
  const literal = title.type === "TemplateLiteral" ? textOf(text, title).slice(1, -1) : undefined;
  // Deno also takes a function that has a name.
  const isNamed = title.type === "FunctionExpression" && callee.startsWith("Deno.");
  const name = title.type === "StringLiteral" ? title.value : isNamed ? nameOf(title.id) : literal;
  const value = call.arguments.findLast(({ type }) => type.endsWith("FunctionExpression"));
  // Playwright's `test.skip(condition, reason)` has neither.
  if (name === undefined && (!value || value === first)) return undefined;
  if (!second && first === title && !isNamed && !callee.endsWith(".todo")) return undefined;

  const marks: Partial<Record<Mark, number>> = {};
  for (const [mark, words] of MARKS) if (words.test(callee)) marks[mark] = spanOf(call).start;
  for (const one of [first, second]) {
    for (const option of one?.type === "ObjectExpression" ? one.properties : []) {
      if (option.type !== "ObjectProperty" || textOf(text, option.value) === "false") continue;
      const [mark] = MARKS.find(([, words]) => words.test(`.${nameOf(option.key)}`)) ?? [];
      const isConditional = mark === "skip" && !option.value.type.endsWith("Literal");
      if (mark) marks[isConditional ? "skip_if" : mark] = spanOf(option).start;
    }
  }
  return { name: name ?? textOf(text, title), kind, value, marks };
}

export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === "PrivateName") return `#${node.id.name}`;
  if (node?.type === "StringLiteral") return node.value;
  return node?.type === "Identifier" ? node.name : undefined;
}

export function textOf(text: string, node: Node): string {
  return text.slice(node.start ?? 0, node.end ?? 0);
}

/** `it.skip.each`, for `it.skip.each([…])`. */
export function dotted(node: Node): string {
  if (node.type === "CallExpression") return dotted(node.callee);
  if (node.type === "TaggedTemplateExpression") return dotted(node.tag);
  if (node.type === "ThisExpression") return "this";
  if (node.type !== "MemberExpression") return nameOf(node) ?? "";
  return `${dotted(node.object)}.${nameOf(node.property)}`;
}

function propertyOf(object: Node, name: string): Node | undefined {
  if (object.type !== "ObjectExpression") return undefined;
  return object.properties.filter((one) => one.type === "ObjectProperty")
    .find(({ key }) => nameOf(key) === name)?.value;
}
