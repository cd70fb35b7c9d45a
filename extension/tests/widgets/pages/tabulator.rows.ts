import "tabulator-tables/dist/css/tabulator.css";
import { TabulatorFull } from "tabulator-tables";
import { offer } from "../rig/offer";
import { asRows, repeats, WEEKLY_COLUMNS, weekly } from "../rig/stock";

async function table(root: HTMLElement, columns: Record<string, string>, options: object) {
  root.style.width = "900px";
  const made = new TabulatorFull(root.appendChild(document.createElement("div")), {
    height: 400,
    columns: Object.entries(columns).map(([title, field], i) => ({ title, field, width: 150, frozen: i === 0 })),
    ...options,
  });
  await new Promise((resolve) => made.on("tableBuilt", resolve));
  return () => ({ rows: asRows(made.getData("active"), columns) });
}

offer({
  "equal rows": (root) => table(root, { Event: "event", State: "state" }, { data: repeats(300) }),
  wide: (root) => table(root, WEEKLY_COLUMNS, { data: weekly(80), renderHorizontal: "virtual" }),
});
