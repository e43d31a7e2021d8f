/** The HTTP routes that came or went. A path is as it is written, without its router's prefix. */
import { firstOfEach, otherSide } from "../base/collections.ts";
import { named, namedPath } from "../base/text.ts";
import { type Redacted, reshaped } from "../secrets/redact.ts";
import { isAside } from "./places.ts";
import { defineSort, linesBy, type Position, positionOf } from "./sort.ts";
import { isOnlyOn, isReplaced, segmentsOf, spelling, speltIn } from "./spellings.ts";

interface Route extends Position {
  readonly type: "route";
  /** Null unless the route's own spelling names its one method. */
  readonly method: Redacted | null;
  readonly name: Redacted;
  readonly change: "added" | "removed";
  readonly isListed: boolean;
}

const r = String.raw;
const VERB = "(?<verb>[gG]et|[pP](?:ost|ut|atch)|[dD]elete|GET|POST|PUT|PATCH|DELETE)";
const PATH = r`\s*r?["'](?<path>/[^"'\n]*)["']`;
const ANY_PATH = r`\s*r?["'](?<path>[^"'\n]*)["']`;
const ROUTER = r`\b(?:\w*(?:[rR]outer?s?|[gG]roup|[mM]ux|[aA]pp)|fastify|[re]|v\d)(?:\.|->)`;

/** Each has a literal path, on what can only be a server's router. */
export const ROUTES = [
  spelling(r`(?:@\w+\.|#\[(?:\w+::)*)(?<!@mock\.)${VERB}\(${PATH}`, '@bp.get("/a")'),
  spelling(
    r`(?:@\w+\.(?:api_)?route|#\[Route)\(${PATH}(?:, methods[=: ]+\[.${VERB}.\])?`,
    '@bp.route("/a")',
  ),
  spelling(r`(?:@|\[Http)${VERB}(?:Mapping|(?<=Http\w+|[a-z]))\(${ANY_PATH}`, '@GetMapping("/a")'),
  spelling(r`(?:Route::|\.Map)${VERB}\(${ANY_PATH},`, 'Route::get("/a", show)'),
  spelling(r`(?<!@)${ROUTER}${VERB}\(${PATH}(?=,\s*[^{\s]|\) ?\{)`, 'app.get("/a", show)'),
  spelling(r`\.Handle(?:Func)?\("(?:${VERB} )?(?<path>/[^"\n]*)"`, 'mux.Handle("GET /a", show)'),
  spelling(r`\.route\(${PATH}(?=,\s*(?:get|post|put|patch|delete|web::))`, 'a.route("/a", get(b))'),
  spelling(r`\b(?:re_)?path\(${ANY_PATH},(?! ?include)`, 'path("/a", show)', {
    files: /urls\.py$/,
  }),
  spelling(r`(?<=^ *)(?:${VERB}|resources?)[ (]+[:"'](?<path>[^\s"',]+)`, 'get "/a"', {
    files: /routes(?:\/\w+)?\.rb$/,
  }),
];

export const routes = defineSort<Route>({
  find(change) {
    // Feign declares a client's calls as Spring does a server's routes.
    const files = change.files.filter(({ kind, texts }) =>
      kind !== "tests" && !texts.after?.includes("@FeignClient")
    );
    const hint = /["']\/|route|path\(|mapping|http|resource|get|post|put|patch|delete/i;
    const all = speltIn(files, hint, ROUTES);
    const news = all.filter((one) => {
      if (one.node.tree.definitionAt(one.line)?.forTests) return false;
      // `/users/:id` and `/users/{pk}` are one address.
      const words = segmentsOf(`/${one.groups.path}`.replace(/\/[:<{][^/]*/g, ""));
      // A path such as `/` has no word, and so is told only where it takes the place of nothing.
      if (words.length === 0) return one.file.causes.of(one.side, one.line) && !isReplaced(one, []);
      return isOnlyOn(one.side, words, change) && one.file.causes.of(one.side, one.line) &&
        (one.side === "after" || !isReplaced(one, all));
    });
    const distinct = firstOfEach(news, ({ file, side, line }) => `${file.path} ${side} ${line}`);
    return distinct.sort((a, b) => b.side.localeCompare(a.side)).map((one) => ({
      type: "route",
      ...positionOf(one),
      method: one.groups.verb ? reshaped(one.groups.verb, (verb) => verb.toUpperCase()) : null,
      name: one.groups.path ?? one.text,
      change: one.side === "after" ? "added" : "removed",
      // A route that is spelt twice, or that takes another's place, may be the same one.
      isListed: (one.side === "before" || /(?:^|\/)\w/.test(`${one.groups.path}`)) &&
        !isAside(one.file.path) && !isReplaced(one, one.side === "after" ? news : all) &&
        !one.file.trees[otherSide(one.side)]?.code.includes(one.text),
    }));
  },
  phrase: (route) => phrase(route, [route]),
  lines: (all) => linesBy(all, ({ change }) => change, phrase),
});

/** The file hints at the prefix that a path lacks. Of several, those that are not sure are left out. */
function phrase({ change, path }: Route, all: readonly Route[]): string {
  const names = all.map(({ method, name }) => named([method, name || "/"].join(" ").trim()));
  const verb = change === "added" ? "adds" : "removes";
  if (names[1]) return `${verb} routes such as ${names.slice(0, 3).join(", ")}`;
  return `${verb} the route ${names[0]} in ${namedPath(path)}`;
}
