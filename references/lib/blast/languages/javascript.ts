/** TypeScript and JavaScript, and the scripts of Vue, Svelte and Astro files. */
import type { Node, Tree } from "../../syntax/tree.ts";
import type { Import, Skim } from "../imports.ts";

export { resolver } from "./javascript_resolver.ts";

/** Any string after `from`, `import` or `require`, with at most a bracket and comments between. */
const SPECIFIER =
  /\b(?:from|import|require)\s*(?:\(\s*(?:(?:\/\*[^*]*\*\/|\/\/.*\n)\s*)*)?["'`]([^"'`\n]+)["'`]/g;
/** What `<script src>` and `<style src>` load. With no dot in front, it is a path all the same. */
const SOURCE = /<(?:script|style|template)\b[^<>]*?\ssrc=["']([^"']+)/g;
const IN_JSDOC = /(?:@import\b[^@]*?\bfrom\s*|\{[^{}]*\bimport\()["']([^"']+)/g;
const IN_MARKUP = /\bimport\(\s*["']([^"']+)/g;
/** `import("a")`, `require("a")` and their kin among types. */
const CALL = /^(?:Call|Import)Expression|^TS(?:ImportType|External)/;

export function skim(text: string): Skim {
  const modules = new Set([...captured(SPECIFIER, text), ...sourcesIn(text)]);
  return { imports: [...modules].map((module) => ({ module })) };
}

function captured(pattern: RegExp, text: string): string[] {
  return Array.from(text.matchAll(pattern), ([, module = ""]) => module);
}

function sourcesIn(markup: string): string[] {
  return captured(SOURCE, markup).map((path) => /^[./~@]/.test(path) ? path : `./${path}`);
}

/** What `import a, { b as c }` or `export * as d` takes, and what it calls each. */
function takenBy({ type, children }: Node): { name?: string; alias: string }[] {
  if (type === "ExportAllDeclaration") return [{ alias: "*" }];
  return children.filter(({ type }) => type.endsWith("Specifier")).map(({ type, children }) => {
    const [name = "", alias = name] = children.flatMap(({ field, text }) => field ? text : []);
    if (type.includes("Namespace")) return { alias };
    return { name: type.includes("Default") ? "default" : name, alias };
  });
}

export function aliasesIn({ root, definitions }: Tree): [string, string][] {
  return root.children.flatMap((statement): [string, string][] => {
    const { type, start } = statement;
    if (type === "ExportDefaultDeclaration") {
      const own = definitions.find((one) => one.start === start)?.name;
      return [["default", own ?? /[\w$]+(?=;?$)/.exec(statement.code)?.[0] ?? "default"]];
    }
    const isOwnList = type === "ExportNamedDeclaration" &&
      !statement.children.some(({ field }) => field === "source");
    return isOwnList ? takenBy(statement).map(({ name = "", alias }) => [alias, name]) : [];
  });
}

export function importsIn(tree: Tree): Import[] {
  const exported = new Map(aliasesIn(tree).map(([alias, local]) => [local, alias]));
  // The pattern only says where to look, which spares a walk of the whole tree.
  const inCode = [...tree.code.matchAll(SPECIFIER)].flatMap(
    ({ 0: words, 1: module = "", index }) => {
      const { type, parent } = tree.nodeAt(index);
      if (type !== "word" || !parent) return [];
      if (CALL.test(parent.type)) return /^from|\$\{/.test(words) ? [] : { module };
      if (!/^(?:Import|Export\w+)Declaration$/.test(parent.type)) return [];
      const passesOn = parent.type.startsWith("Export");
      const taken = takenBy(parent).map(({ name, alias }): Import => (
        { module, name, exportedAs: passesOn ? alias : exported.get(alias) }
      ));
      return taken.length > 0 ? taken : { module };
    },
  );

  const markup = tree.root.children.filter(({ type }) => type === "text")
    .map(({ text }) => text.replace(/<!--[^]*?(?:-->|$)/g, "")).join("");
  // TypeScript has its own syntax for types, and takes none from comments.
  const docs = !/\.[cm]?tsx?$/.test(tree.path) && tree.text.match(/\/\*\*[^]*?\*\//g) || [];
  const inMarkup = [...captured(IN_MARKUP, markup), ...sourcesIn(markup)];
  const elsewhere = [...captured(IN_JSDOC, docs.join()), ...inMarkup];
  return [...inCode, ...elsewhere.map((module) => ({ module }))];
}
