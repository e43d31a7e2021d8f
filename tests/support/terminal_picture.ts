/** Draws what a terminal shows of a commit's recap. Usage: deno task picture CLONE COMMIT */
import { diffRecap } from "../../mod.ts";
import { ROOT } from "./cli.ts";

const [repo, rev] = Deno.args;
const [COLUMNS, COLUMN, LINE] = [112, 7.8, 18];
const STYLES = {
  1: 'font-weight="bold"',
  2: 'fill="#9198a1"',
  31: 'fill="#ff7b72"',
  32: 'fill="#3fb950"',
  33: 'fill="#e3b341"',
  36: 'fill="#39c5cf"',
};

const { output } = await diffRecap({
  repo,
  range: { kind: "commit", rev },
  terminal: { width: COLUMNS, hasColour: true },
});
const lines = `$ diff-recap commit ${rev}\n${output}`.trimEnd().split("\n").map((line, row) => {
  let column = 0;
  // Each word is placed by its column, so that no font can shift the next.
  const words = `0m${line}`.split("\x1b[").flatMap((piece) => {
    const [, code, text] = /^(\d+)m(.*)/.exec(piece);
    const start = column;
    column += text.length;
    return [...text.matchAll(/\S+(?: \S+)*/g)].map(({ 0: word, index }) =>
      `<tspan x="${(16 + (start + index) * COLUMN).toFixed(1)}" ${STYLES[code] ?? ""}>${
        word.replaceAll("&", "&amp;").replaceAll("<", "&lt;")
      }</tspan>`
    );
  });
  return `<text y="${26 + row * LINE}">${words.join("")}</text>`;
});
const size = `width="${Math.round(32 + COLUMNS * COLUMN)}" height="${24 + lines.length * LINE}"`;
Deno.writeTextFileSync(
  `${ROOT}examples/diff-recap.terminal.svg`,
  `<svg xmlns="http://www.w3.org/2000/svg" ${size} fill="#f0f6fc" font-size="13" font-family="Menlo,Consolas,'DejaVu Sans Mono',monospace">
<rect ${size} rx="8" fill="#0d1117"/>
${lines.join("\n")}
</svg>
`,
);
