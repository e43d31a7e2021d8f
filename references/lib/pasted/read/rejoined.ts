/** Undoes a formatter's wrapping, which breaks a recap's lines and runs its paragraphs together. */

const HEADLINE = String.raw`(?:## )?[\d,]+ files? · \+[\d,]+\s/\s[−-][\d,]+`;
const WHOLE_HEADLINE = new RegExp(
  String.raw`^${HEADLINE}(?: · [\d,]+ (?:lines? to read|[a-z]{5,}))*$`,
);
const OPENS = new RegExp(
  `^\`?(?:(?:range|only|note|partial|Trust|Intent|→ \\w+(?: \\w+)?): |Σ rows|[│┌└]|${HEADLINE})`,
);
/** Only a row of the text has two spaces together. */
const ROW = /\S {2,}\S/;
const TRAILER_INSIDE = /(?<!·) (?=Trust: [◆◌]{3} )/;

export function rejoined(paragraph: string): { text: string; linesDown: number }[] {
  const lines: { text: string; linesDown: number }[] = [];
  let previous = "";
  paragraph.split("\n").forEach((text, linesDown) => {
    const last = lines.at(-1);
    const isOver = last && last.text.length < 400 && WHOLE_HEADLINE.test(last.text);
    const stands = OPENS.test(text) || ROW.test(text) || ROW.test(previous) || isOver;
    if (last && (previous.endsWith("·") || text.startsWith("·") || !stands)) {
      last.text += ` ${text}`;
    } else lines.push({ text, linesDown });
    previous = text;
  });
  return lines.flatMap(({ text, linesDown }) =>
    text.startsWith("→")
      ? text.split(TRAILER_INSIDE).map((text) => ({ text, linesDown }))
      : { text, linesDown }
  );
}
