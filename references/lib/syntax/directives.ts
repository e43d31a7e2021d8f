/** Comments that a compiler, a bundler, a linter or a test runner obeys. In doubt, one is. */

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "m");

/** The start of a comment, or of one of its lines. */
const OPENING = String.raw`(?:^|#)[ \t/*#!]*`;

const DIRECTIVE = anyOf(
  // A shebang, a TypeScript reference, a licence that minifiers keep, and Go's `//tool:verb`.
  String.raw`^#!|^/// *<(?:reference|amd)|^/\*!|^//(?:[a-z\d]+:[a-z]|export |line |extern |sys\b)`,
  String
    .raw`^#cloud-config|^// ?\+[a-z]|[#@]__[A-Z_]+__|[#@] ?source(?:Mapping)?URL=|-\*-|\\u+000[adAD]`,
  // `eslint-disable`, `istanbul ignore`, `pylint: disable`, `fmt: off` and their kin.
  String.raw`${OPENING}@?[\w-]+(?:-|: ?| )(?:ignore|disable|enable)(?:-[a-z-]+)?(?:[ =[:*]|\r?$)`,
  String.raw`\b(?:noqa|nosec|nolint|NOLINT|NOSONAR|noinspection|nosemgrep|:nocov:)`,
  String.raw`${OPENING}(?:eslint|globals?|exported|jshint|jslint)\b`,
  String.raw`${OPENING}(?:type|typed|pragma|mypy|pyright|pylint|ruff|flake8|fmt|isort|cython|` +
    String.raw`distutils|rubocop|standard|phpcs|lint|language|(?:en)?coding|webpack\w+|` +
    String.raw`turbopack\w+|frozen.string.literal|shareable_constant_value|warn_indent|rtl) ?[:=]`,
  String.raw`@(?:ts-|jsx|flow|noflow|vite|jest-|deno-|preserve|license|internal|refresh|` +
    String.raw`phpstan-|psalm-|codeCoverage|formatter:|dataProvider|depends|test\b|group\b|` +
    String.raw`expectedException|runInSeparateProcess|requires|before\b|after\b)|\$Flow`,
  // Annotations in a docblock, as Doctrine and Symfony read them.
  String.raw`^[ \t/*]*@[A-Z]\w*(?:[\\(]|\r?$)`,
);

export function isDirective(comment: string): boolean {
  return DIRECTIVE.test(comment);
}

/** Go's expected output, and a Python script's own metadata, run on through the comments below. */
export function carriesOn(comment: string): boolean {
  return /^(?:\/\/ ?(?:unordered )?output:|# \/\/\/ \w)/i.test(comment);
}
