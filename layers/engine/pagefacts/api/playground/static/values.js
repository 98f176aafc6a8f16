// The shapes of a result's data, and its paths in words.

const isObject = (value) => value !== null && typeof value === "object";
const isIndex = (step) => /^\d+$/.test(step);

/** Keeps integers that a double would round. */
export function parseExactly(json) {
  const isLong = (value, source) => Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(source);
  return JSON.parse(json, (_, value, context) => (isLong(value, context?.source) ? BigInt(context.source) : value));
}

/** [dotted path, value] for each leaf. Arrays are entered only when `intoArrays` is set. */
export function leaves(value, path, intoArrays) {
  if (!isObject(value) || (Array.isArray(value) && !intoArrays)) return [[path, value]];
  return Object.entries(value).flatMap(([key, item]) => leaves(item, path ? `${path}.${key}` : key, intoArrays));
}

export const rowsOf = (data) => [data].flat().map((record) => new Map(leaves(record, "", false)));

export const columnsOf = (fields) => [...new Set(fields.map(({ slot }) => slot))];

/** `2.tags.0` is the field `tags` at `row 3, item 1`. A field may itself be named by a number. */
export function placeOf(path, fields, isList) {
  if (fields.some((field) => field.path === path || field.slot === path)) return { field: path, place: "" };
  const steps = path.split(".");
  const places = isList && isIndex(steps[0]) ? [`row ${Number(steps.shift()) + 1}`] : [];
  const items = steps.slice(1).filter(isIndex);
  places.push(...items.map((step) => `item ${Number(step) + 1}`));
  return { field: steps.filter((step, at) => !at || !isIndex(step)).join("."), place: places.join(", ") };
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function quoted(value) {
  if (value === null) return "no such value";
  const text = leaves(value, "", true).map(([, leaf]) => leaf).join(", ");
  return `“${text.length > 48 ? `${text.slice(0, 47)}…` : text}”`;
}
