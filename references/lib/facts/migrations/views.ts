/** Parts a migration's code from its SQL. Each view blanks the rest, so offsets hold in both. */
import { IS_SQL } from "./paths.ts";

const r = String.raw;
const anyOf = (flags: string, ...patterns: string[]) => new RegExp(patterns.join("|"), flags);

const STRINGS = [
  r`(?<open>(?<![\w)])<<(?:[~<-]|(?=['"A-Z]))['"]?(?<tag>\w+)\b.*\r?\n)(?<body>[^]*?)(?:^\s*\k<tag>\b|(?![^]))`,
  r`(?<open>r#"|%[qQ]?\{)(?<body>[^]*?)(?:"#|\}(?=\)?\s*$)|(?![^]))`,
  r`(?<open>"""|'''|["'\x60])(?<body>(?:\\[^]|[^\\])*?)(?:\k<open>|(?![^]))`,
];
const HASHES = r`#.*|^=begin[^]*?^=end`;
const SLASHES = r`//.*|/\*[^]*?(?:\*/|(?![^]))`;
/** A pattern, or a lifetime in Rust, may have a quote that opens no string. */
const LONE_QUOTES = r`(?<=\()/(?:\\.|[^/\n\\])+/|[&<]'\w+\b(?!')`;
/** What stands before a message, or before a value that is given to some other key than SQL's. */
const BEFORE_DATA =
  /\b(?:print\w*|puts|say\w*|echo|log|info|warn\w*|debug|raise|\w*error\w*)[ (]+f?$|\b(?!\w*(?:sql|query|statement|up|down|reverse))\w+(?:["']?: |=|["'] => )$/i;
const BEFORE_DOCSTRING = /(?:^|\n|:\r?\n\s+)[ru]?$/;

const SQL_COMMENT_OR_STRING =
  /--.*|^[ \t]*#.*|\/\*[^]*?(?:\*\/|$(?![^]))|"[^"\n]*"|(?<=\bE)'(?:\\.|[^'\\])*'|'(?:\\'(?=\w)|''|[^'\0])*'/gm;
const RUNS_A_STRING = /\b(?:exec(?:ute)?|prepare|set\s+@\w+)\b[^;]*$/i;
/** These hold the words of a statement, and do not run it. */
const DEFINITIONS = anyOf(
  "gi",
  r`\bcreate\s+(?:or\s+\w+\s+)?(?:function|procedure|trigger)\b[^;$]{0,2000}?` +
    r`(?:(\$\w*\$)[^]*?\1|\bbegin\b(?:(?!\bcreate\s+(?:or|function|procedure|trigger)\b)[^])*?;\s*end\b(?!\s+(?:if|loop|case|while))|;)`,
  r`\b(?:alter\s+(?:publication|extension)|create\s+(?:or\s+\w+\s+)?(?:rule|event)|grant|revoke)\s[^;]*`,
  r`\bcomment\s+on\s[^;$]*\$\w*\$[^$]*`,
);

const blank = (text: string): string => " ".repeat(text.length);

export function viewsOf(source: string, path: string): { code: string; sql: string } {
  if (IS_SQL.test(path)) return { code: "", sql: runningSql(source) };
  const comments = [
    /\.(?:rb|py|exs|php)$/i.test(path) && HASHES,
    !/\.(?:rb|py|exs)$/i.test(path) && SLASHES,
  ];
  const tokens = anyOf("gm", ...STRINGS, ...comments.filter((one) => one !== false), LONE_QUOTES);
  let [code, sql] = ["", ""];
  for (
    const { 0: token, index, groups: { open = "", body = "" } = {} } of source.matchAll(tokens)
  ) {
    const before = source.slice(Math.max(0, index - 40), index);
    const isName = /^[\w.{}%-]+$/.test(body);
    code += source.slice(code.length, index) +
      (isName ? token : open ? "0".padEnd(token.length) : blank(token));
    const isDocstring = open.length === 3 && path.endsWith(".py") && BEFORE_DOCSTRING.test(before);
    if (!open || isDocstring || BEFORE_DATA.test(before)) continue;
    // A string ends its statement, unless it is joined to another or to something computed.
    const after = source.slice(index + token.length, index + token.length + 80);
    const end = /^\s*[+.\\]?\s*f?["'`]/.test(after)
      ? ""
      : /^\s*\+|^\s*\.\s*\$/.test(after)
      ? "$"
      : "\0";
    sql = sql.padEnd(index + open.length) + body.replace(/\\[nt]/g, "  ") + end;
  }
  return { code: code + source.slice(code.length), sql: runningSql(sql) };
}

function runningSql(sql: string): string {
  return sql.replace(SQL_COMMENT_OR_STRING, (token, at: number) => {
    if (token.startsWith('"')) return token;
    const isRun = token.startsWith("'") && RUNS_A_STRING.test(sql.slice(Math.max(0, at - 400), at));
    if (isRun) {
      const goesOn = /^\s*[|+]/.test(sql.substr(at + token.length, 9));
      return `(${token.slice(1, -1)}${goesOn ? "$" : ";"}`;
    }
    return token.replace(/[^\0]/g, " ");
  }).replaceAll("\0", ";").replace(DEFINITIONS, blank);
}
