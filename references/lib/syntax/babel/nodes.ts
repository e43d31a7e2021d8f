import type { Node, Statement } from "@babel/types";
import type { Span } from "../syntax.ts";

export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === "PrivateName") return `#${node.id.name}`;
  if (node?.type === "StringLiteral") return node.value;
  return node?.type === "Identifier" ? node.name : undefined;
}

export function spanOf({ start, end }: Pick<Node, "start" | "end">): Span {
  return { start: start ?? 0, end: end ?? 0 };
}

/** Each exported name that is not simply a declaration's own, to the local name behind it. */
export function localExports(body: readonly Statement[]): Map<string, string> {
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
