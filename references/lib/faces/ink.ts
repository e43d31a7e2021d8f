/** Colour in a terminal. Text is measured and wrapped first, and inked last. */

const CODES = { bold: 1, faint: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

export type Style = keyof typeof CODES;

export type Ink = (style: Style | undefined, text: string) => string;

export function inkFor(hasColour: boolean): Ink {
  return (style, text) =>
    hasColour && style && text.trim() ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
}
