/** Dates as people type them. */
import { RecapError } from "../base/errors.ts";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = String
  .raw`(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`;
const NTH = String.raw`(\d\d?)(?:st|nd|rd|th)?`;

const SLASHED = /(?<![\d/-])(\d\d?)[/-](\d\d?)[/-](\d{4})(?!\d)/g;

/** Each form, and the order of its year, month and day. */
const FORMS: readonly (readonly [RegExp, string])[] = [
  [/(?<![\d.])(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)(?!\d)/g, "ymd"],
  [/(?<![\d.])(\d\d?)\.(\d\d?)\.(\d{4})(?!\d)/g, "dmy"],
  [new RegExp(String.raw`\b${NTH}(?:\.? | of |-)${MONTH},?[ -](\d{4})\b`, "gi"), "dmy"],
  [new RegExp(String.raw`\b${MONTH} ${NTH},? (\d{4})\b`, "gi"), "mdy"],
  // Only one reading of 21/06/2026 is a date.
  [SLASHED, "dmy"],
  [SLASHED, "mdy"],
];

/**
 * The latest date in some text, as `2026-06-21`.
 *
 * ```ts
 * assert.equal(dateIn("Week of 15 June 2026 to June 21st, 2026"), "2026-06-21");
 * assert.equal(dateIn("01/02/2026"), undefined);
 * ```
 */
export function dateIn(text: string): string | undefined {
  const dates = FORMS.flatMap(([form, order]) =>
    [...text.matchAll(form)].flatMap(([whole, ...parts]) => {
      const [year, month = "", day = ""] = [..."ymd"].map((part) => parts[order.indexOf(part)]);
      const number = MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1 || Number(month);
      const iso = `${year}-${String(number).padStart(2, "0")}-${day.padStart(2, "0")}`;
      return new Date(iso).toJSON()?.startsWith(iso) && !ambiguousDateIn(whole) ? iso : [];
    })
  );
  return dates.sort().at(-1);
}

/** Text that is one date and nothing else, as `2026-06-21`. */
function wholeDate(text: string): string | undefined {
  return FORMS.some(([form]) => text.match(form)?.[0] === text) ? dateIn(text) : undefined;
}

/** A date such as 01/02/2026, which could be in either of two months. */
export function ambiguousDateIn(text: string): string | undefined {
  return text.matchAll(SLASHED).find(([, a = 0, b = 0]) => +a <= 12 && +b <= 12 && +a !== +b)?.[0];
}

/** A moment, for sorting. A date with no ISO time counts as its day's start. */
export function timeIn(text = ""): number | undefined {
  const exact = /^\d{4}-\d\d-\d\d[T ]\d/.test(text) ? Date.parse(text) : NaN;
  return exact || Date.parse(`${dateIn(text)}T00:00`) || undefined;
}

/** The day of a moment, where the user is. */
export function dayOf(time: Date | number): string {
  return new Date(+time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/** A lone `m` could be minutes or months, and is neither. */
const UNITS: readonly (readonly [RegExp, { readonly ms?: number; readonly months?: number }])[] = [
  [/^(?:s|secs?|seconds?)$/, { ms: 1000 }],
  [/^(?:mins?|minutes?)$/, { ms: MINUTE }],
  [/^(?:h|hrs?|hours?)$/, { ms: HOUR }],
  [/^(?:d|days?)$/, { ms: DAY }],
  [/^(?:w|wks?|weeks?)$/, { ms: 7 * DAY }],
  [/^(?:mos?|months?)$/, { months: 1 }],
  [/^(?:y|yrs?|years?)$/, { months: 12 }],
];

const NUMBERS = "one two three four five six seven eight nine ten".split(" ");
const TERM = new RegExp(
  String.raw`(\d+|(?:an?|last|${NUMBERS.join("|")})\b)[ .]?([a-z]+)(?:,? and |, |[ .])?`,
  "gy",
);

const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const CLOCK =
  /(?:^|,? (?:at )?|t)(\d\d?)(?=:| ?[ap]m)(?::(\d\d))?(?::(\d\d)(?:\.\d+)?)?(?: ?([ap])m)?/;
const ZONE = /(?<=:\d\d.*) ?(?:z|utc|gmt|(?:utc|gmt)?([+-]\d\d):?(\d\d))$/;

/**
 * The moment at which `--since` starts. A day with no time starts at its midnight, where the user is.
 * Git is no help, since it reads anything as some date: to it, `7d` is the 7th of this month.
 *
 * ```ts
 * const now = new Date("2026-06-21T15:00");
 * assert.deepEqual(startOfSpan("2w", now), new Date("2026-06-07T15:00"));
 * assert.deepEqual(startOfSpan("1 March 2026", now), new Date("2026-03-01T00:00"));
 * ```
 */
export function startOfSpan(typed: string, now: Date = new Date()): Date {
  const text = typed.trim().toLowerCase().replace(/\s+/g, " ");
  const start = /^@\d+$|^\d{9,10}$/.test(text)
    ? new Date(Number(text.replace("@", "")) * 1000)
    : ago(text, now) ?? moment(text, now);
  if (start && start <= now) return start;
  const doubt = ambiguousDateIn(text) ? "could be either of two days" : "is not understood";
  const fault = start && start > now ? "is in the future" : doubt;
  const wanted = 'a date such as 2026-06-21 or monday, or a span such as 7d or "2 weeks ago"';
  throw new RecapError(`--since "${typed}" ${fault}; give ${wanted}`);
}

/** `7d`, `2.weeks.ago`, `a month and 3 days ago`. */
function ago(text: string, now: Date): Date | undefined {
  const terms = text.replace(/[ .]ago$/, "");
  const found = [...terms.matchAll(TERM)];
  if (terms === "" || found.map(([term]) => term).join("") !== terms) return undefined;
  const start = new Date(now);
  for (const [, number = "", name = ""] of found) {
    const [, unit] = UNITS.find(([names]) => names.test(name)) ?? [];
    if (!unit) return undefined;
    const count = /\d/.test(number) ? Number(number) : NUMBERS.indexOf(number) + 1 || 1;
    const day = start.getDate();
    start.setMonth(start.getMonth() - count * (unit.months ?? 0));
    // A month before 31 March is the end of February.
    if (start.getDate() !== day) start.setDate(0);
    start.setTime(start.getTime() - count * (unit.ms ?? 0));
  }
  return start;
}

/** A day, a time of day, or both. */
function moment(text: string, now: Date): Date | undefined {
  const [zone, zoneHours = "+00", zoneMinutes = "00"] = ZONE.exec(text) ?? [];
  const local = text.replace(ZONE, "").replace("midnight", "0:00").replace("noon", "12:00");
  const [clock = "", hour = "0", minute = "00", second = "00", half] = CLOCK.exec(local) ?? [];
  const day = dayNamed(local.replace(clock, "").trim() || clock && "today", now);
  if (!day || half && Number(hour) > 12) return undefined;
  const hours = half ? Number(hour) % 12 + (half === "p" ? 12 : 0) : Number(hour);
  const offset = zone ? `${zoneHours}:${zoneMinutes}` : "";
  return new Date(`${day}T${String(hours).padStart(2, "0")}:${minute}:${second}${offset}`);
}

/** As `2026-06-21`. A weekday, or a date with no year, is the last one that has come. */
function dayNamed(text: string, now: Date): string | undefined {
  const back = (days: number): string =>
    dayOf(new Date(now.getFullYear(), now.getMonth(), now.getDate() - days, 12));
  if (text === "today" || text === "yesterday") return back(text === "today" ? 0 : 1);

  const [first = "", name = ""] = /^(?:last[ .])?([a-z]{3,}),? ?/.exec(text) ?? [];
  const weekday = name ? WEEKDAYS.findIndex((day) => day.startsWith(name)) : -1;
  const date = weekday < 0 ? text : text.slice(first.length);
  if (weekday >= 0 && date === "") return back((now.getDay() - weekday + 6) % 7 + 1);
  return wholeDate(date) ?? [0, 1]
    .map((years) => wholeDate(`${date} ${now.getFullYear() - years}`))
    .find((day) => day && day <= back(0));
}
