import { parse, type ParserPlugin } from "@babel/parser";
import type { Node, Statement } from "@babel/types";
import { type Import, offersOf, type Outline } from "../language.ts";
import { definitionsIn, nameOf } from "./definitions.ts";

const COMPONENT = /\.(?:vue|svelte|astro)$/;
const SCRIPT = /(?<=<script\b(?:"[^"]*"|[^">])*>)[^]*?(?=<\/script>)|(?<=^---\r?\n)[^]*?(?=\n---)/g;
/** Without one of these, every import is a statement at the top, and no walk is needed. */
const NESTED_IMPORT = /\b(?:import|require)\s*\(|\bdeclare\s+module\b/;

export function outline(text: string, path: string): Outline {
  const code = COMPONENT.test(path) ? scriptsOnly(text) : text;
  const { body } = parse(code, {
    sourceType: "module",
    errorRecovery: true,
    attachComment: false,
    plugins: pluginsFor(path, code),
  }).program;

  const exported = localExports(body);
  const definitions = body.flatMap(definitionsIn);
  const imports = body.flatMap((statement) => importsOf(statement, exported));
  if (NESTED_IMPORT.test(code)) { for (const statement of body) collectNested(statement, imports); }
  return { imports, definitions, offers: new Map([...offersOf(definitions), ...exported]) };
}

/** Blanks all but the scripts, so that positions stay true. */
function scriptsOnly(text: string): string {
  let code = "";
  for (const { 0: script, index } of text.matchAll(SCRIPT)) {
    code = `${code}\n;`.padEnd(index).slice(0, index) + script;
  }
  return code;
}

function pluginsFor(path: string, code: string): ParserPlugin[] {
  const shared: ParserPlugin[] = ["decorators-legacy", "decoratorAutoAccessors"];
  if (/\.[cm]?jsx?$/.test(path)) {
    return [...shared, "jsx", ...code.includes("@flow") ? ["flow" as const] : []];
  }
  const typescript: ParserPlugin = ["typescript", { dts: /\.d\.[cm]?ts$/.test(path) }];
  // Outside TSX, `<T>value` is a cast.
  return path.endsWith(".tsx") ? [...shared, typescript, "jsx"] : [...shared, typescript];
}

/** Each exported name that is not simply a declaration's own, to the local name behind it. */
function localExports(body: readonly Statement[]): Map<string, string> {
  return new Map(body.flatMap((node): [string, string][] => {
    if (node.type === "ExportDefaultDeclaration") {
      const { declaration } = node;
      return [["default", nameOf("id" in declaration ? declaration.id : declaration) ?? "default"]];
    }
    if (node.type !== "ExportNamedDeclaration" || node.source) return [];
    return node.specifiers.flatMap((item) =>
      item.type === "ExportSpecifier"
        ? [[nameOf(item.exported) ?? "", nameOf(item.local) ?? ""]]
        : []
    );
  }));
}

function importsOf(node: Node, exported: ReadonlyMap<string, string>): Import[] {
  if (node.type === "ExportAllDeclaration") return [{ module: node.source.value, exportedAs: "*" }];
  if (node.type !== "ImportDeclaration" && node.type !== "ExportNamedDeclaration") return [];
  const module = node.source?.value;
  if (module === undefined) return [];
  if (node.specifiers.length === 0) return [{ module }];

  return node.specifiers.map((item): Import => {
    if ("exported" in item) {
      const name = "local" in item ? nameOf(item.local) : undefined;
      return { module, name, exportedAs: nameOf(item.exported) };
    }
    const name = item.type === "ImportDefaultSpecifier"
      ? "default"
      : nameOf("imported" in item ? item.imported : undefined);
    const [exportedAs] = exported.entries().find(([, local]) => local === item.local.name) ?? [];
    return { module, name, exportedAs };
  });
}

/** Adds `require("x")`, `import("x")` and their kin, at any depth. */
function collectNested(node: Node, imports: Import[]): void {
  const module = literalOf(sourceOf(node));
  if (module !== undefined) imports.push({ module });
  if (node.type === "TSModuleBlock") {
    imports.push(...node.body.flatMap((inner) => importsOf(inner, new Map())));
  }
  for (const value of Object.values(node)) {
    for (const child of Array.isArray(value) ? value : [value]) {
      if (typeof child?.type === "string") collectNested(child, imports);
    }
  }
}

function sourceOf(node: Node): Node | undefined {
  switch (node.type) {
    case "ImportExpression":
    case "TSImportType":
      return node.source;
    case "TSExternalModuleReference":
      return node.expression;
    case "CallExpression":
      return nameOf(node.callee) === "require" ? node.arguments[0] : undefined;
  }
}

function literalOf(node?: Node): string | undefined {
  if (node?.type === "StringLiteral") return node.value;
  return node?.type === "TemplateLiteral" && node.quasis.length === 1
    ? node.quasis[0]?.value.raw
    : undefined;
}
