/** The key of a configuration, or the block of infrastructure, that a line opens. */
import { anyOf } from "../../../base/text.ts";
import { tidied } from "../../../change/edits/difference.ts";
import type { Spot } from "../../../change/edits/edit.ts";
import { declaredOn, nameOn, namesAround, placeName } from "../../../change/edits/places.ts";
import { isCi } from "../../../change/edits/shapes/checks.ts";
import { formatOf } from "../../dependencies/formats.ts";
import type { SettingEntry } from "./entry.ts";

const HOLDS_KEYS = new RegExp(anyOf(
  /\.(?:ya?ml|toml|ini|cfg|conf|properties|tf|tfvars|hcl|config\.\w+)$|(?:^|\/)\.env[^/]*$/,
  /(?:config|settings|rc|package|manifest)[^/]*\.jsonc?$/,
  /(?:^|\/)(?:(?:settings|config)\.(?:py|php)|settings\/[\w/]+\.py|config\/[\w/]+\.php)$/,
));
/** Every key of any other new file goes without saying. */
const IS_FOR_SETTINGS = /config|settings|application|values|\.env|\.tf$/;
const BINDS_A_LOCAL = /^(?:const|let|var|export)\b|^[a-z_]+ =.*\(/;
const LISTS_PACKAGES = /dependenc|packages|require|imports/i;
const OPENS_TEXT = /(?::|^-) [|>][-+\d]*$|<<-?[A-Z]+$/;
const OWN_VALUE = /^(?!- name:)[^=]*?(?:: (?!.* = )|=>?) *([^\s{[(|>].*|\[.*\])/;

export function keyOn({ file, side, line }: Spot): SettingEntry | undefined {
  const text = file.text(side);
  const [code, path] = [text.code(line), text.path];
  if (/(?:Docker|Container)file/.test(path)) {
    const [, name, value] = code.match(/^(?:ENV|ARG) (\w+)[ =]?(.*)/) ?? [];
    return name && { form: "key", name, spelling: name, line, default: value || undefined };
  }
  const isOrdinary = "AD".includes(file.git.status) && !IS_FOR_SETTINGS.test(path);
  if (!HOLDS_KEYS.test(path) || isCi(path) || isOrdinary) return undefined;

  if (text.ancestors(line).some((above) => OPENS_TEXT.test(text.code(above)))) return undefined;

  const declared = declaredOn(code);
  if (declared && /\.(?:tf|hcl)$/.test(path)) {
    const spelling = declared.split(".").at(-1) ?? "";
    return { form: "block", scope: "block", name: declared, spelling, line };
  }
  const key = nameOn(code);
  if (!key || text.dialect === "code" && (declared || BINDS_A_LOCAL.test(code))) return undefined;
  const keys = [...namesAround(file, side, line).filter((name) => name !== key), key];
  if (formatOf(path) && LISTS_PACKAGES.test(keys.join())) return undefined;
  return {
    form: "key",
    name: placeName(keys),
    value: keys.join(),
    spelling: key,
    line,
    default: tidied(code).match(OWN_VALUE)?.[1],
  };
}
