// Where the rows of a table lead.
import type { Table } from "../../gen/link/types.gen";
import { textOf } from "../dom/text";
import type { Found } from "./found";
import { asCards } from "./stacked";

const LINK = "link";
const PAGE = /^_?(page|pagina|offset)$/;

const leadsAway = (link: HTMLAnchorElement): boolean =>
  /^https?:/.test(link.href) && !/^(#(?!!?\/)|$)/.test(link.getAttribute("href") ?? "");

/** It goes by the row alone, so that a row has the same link whatever else the list holds. */
function linkOf(row: HTMLElement): string {
  const links = [...row.querySelectorAll("a")].filter(leadsAway);
  const worded = links.filter((link) => textOf(link) !== "");
  const link = worded.find((one) => one.closest("th,[role=rowheader]")) ?? worded[0] ?? links[0];
  return link ? withoutWayBack(link.href) : "";
}

const sorted = (query: string): string => [...new URLSearchParams(query)].sort().join();

/** A link may carry the list's page and filters, to lead back there. They change as the row moves through the list. */
function withoutWayBack(address: string): string {
  const url = new URL(address);
  const here = new URLSearchParams(location.search);
  const wayBack = [...url.searchParams].filter(
    ([name, value]) =>
      (value.includes("=") && sorted(value.slice(value.indexOf("?") + 1)) === sorted(location.search)) ||
      (PAGE.test(name) && here.get(name) === value && url.pathname !== location.pathname),
  );
  for (const [name] of wayBack) url.searchParams.delete(name);
  return wayBack.length > 0 ? url.href : address;
}

/** The table as a workflow's steps know its rows. Cards have their link already. */
export function withLinks(found: Found): Table {
  if (found.table.keys || found.table.columns.includes(LINK)) return found.table;
  const table = asCards(found) ?? found.table;
  const links = table.rows.map((_, y) => (found.rows[y] ? linkOf(found.rows[y]) : ""));
  if (!links.some(Boolean)) return table;
  const rows = table.rows.map((row, y) => [...row, links[y] ?? ""]);
  return { ...table, columns: [...table.columns, LINK], keys: table.keys?.concat(LINK), rows };
}
