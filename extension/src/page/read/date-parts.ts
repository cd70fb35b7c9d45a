// Which part of a date or a time a select is for, by its options. Pickers seldom label theirs.
import { monthNamed, pageLanguages } from "../act/dates";
import { is } from "../dom/dom";

const labelsIn = (select: HTMLSelectElement): string[] => [...select.options].map(({ label }) => label.trim());

/** The options as numbers in rising order, if they are evenly spaced numbers. */
function scaleOf(select: HTMLSelectElement): number[] {
  const labels = labelsIn(select).filter(Boolean);
  if (labels.length < 2 || !labels.every((label) => /^\d+$/.test(label))) return [];
  const numbers = labels.map(Number).sort((a, b) => a - b);
  const step = (numbers[1] ?? 0) - (numbers[0] ?? 0);
  return numbers.every((number, i) => number === (numbers[0] ?? 0) + i * step) ? numbers : [];
}

function isSixtieths(select: HTMLSelectElement): boolean {
  const [first, step = 0, ...rest] = scaleOf(select);
  return first === 0 && step * (rest.length + 2) === 60 && labelsIn(select).includes("00");
}

function isMonths(select: HTMLSelectElement): boolean {
  const labels = labelsIn(select);
  if (labels.length !== 12 || labels.some((label) => /\d{4}/.test(label))) return false;
  const languages = pageLanguages();
  return labels.every((label, i) => monthNamed(label, languages) === i + 1);
}

export function datePart(el: HTMLElement): string {
  if (!is(el, "select")) return "";
  const row = [...(el.parentElement?.querySelectorAll("select") ?? [])];
  const [before, after] = [row[row.indexOf(el) - 1], row[row.indexOf(el) + 1]];
  const scale = scaleOf(el);
  const [first = 0, last = 0] = [scale[0], scale.at(-1)];
  if (first >= 1800 && last <= 2200 && last - first === scale.length - 1) return "Year";
  if (first === 1 && last === 31) return "Day";
  if (isSixtieths(el)) return before && isSixtieths(before) ? "Second" : "Minute";
  if (scale.length > 0 && last <= 24 && after && isSixtieths(after)) return "Hour";
  if (labelsIn(el).join().toUpperCase() === "AM,PM") return "AM or PM";
  return isMonths(el) ? "Month" : "";
}
