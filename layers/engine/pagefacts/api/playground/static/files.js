// Files in and out: a saved page to open, and a reading as JSON, CSV or a curl command.
import { make } from "./dom.js";
import { post } from "./server.js";
import { columnsOf, rowsOf } from "./values.js";

const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** The server reads the bytes, since a browser knows neither a legacy page's charset nor MHTML. */
export async function markupOf(file) {
  const reader = new FileReader();
  await new Promise((resolve, reject) => Object.assign(reader, { onload: resolve, onerror: () => reject(reader.error) }).readAsDataURL(file));
  return (await post("/playground/files", { base64: reader.result.split(",")[1] ?? "" })).html;
}

/** As `--format csv` writes it: text is quoted, and never starts a formula. */
function csvCell(value) {
  if (["number", "bigint"].includes(typeof value)) return String(value);
  const exact = (_, item) => (typeof item === "bigint" ? JSON.rawJSON(String(item)) : item);
  const text = (typeof value === "string" ? value : value === null ? "" : JSON.stringify(value, exact)).replace(CONTROLS, "\ufffd");
  const guard = /^[=+\-@]/.test(text.trimStart().normalize("NFKC")) ? "'" : "";
  return `"${guard}${text.replaceAll('"', '""')}"`;
}

function csvOf({ result, fields }) {
  const columns = columnsOf(fields);
  const rows = rowsOf(result.data).map((row) => columns.map((path) => row.get(path) ?? null));
  const text = [columns, ...rows].map((row) => `${row.map(csvCell).join(",")}\n`).join("");
  // Without the mark, Excel reads anything but ASCII in a legacy charset.
  return /[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text;
}

export function download(reading, format) {
  const [text, type] = format === "csv" ? [csvOf(reading), "text/csv"] : [`${reading.response}\n`, "application/json"];
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: `${reading.site ?? "records"}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function curlFor({ request }) {
  const command = `curl --compressed ${location.origin}/api/records -H 'Content-Type: application/json' --data-binary @-`;
  // In a quoted here-document the shell reads nothing of the JSON, and no line of JSON can end it.
  return `${command} <<'JSON'\n${request}\nJSON\n`;
}
