import DataTable from "datatables.net";
import { offer } from "../rig/offer";
import { asRows, PART_COLUMNS, parts } from "../rig/stock";

offer({
  "scrolling body"(root) {
    // The one rule of its style sheet that bears on this: the body's copy of the headings is only there to be measured.
    root.innerHTML =
      "<style>.dt-scroll-body th { padding: 0 } .dt-scroll-sizing { height: 0; overflow: hidden }</style>";
    const columns = Object.entries(PART_COLUMNS).map(([title, data]) => ({ title, data }));
    const options = { columns, data: parts(40), paging: false, scrollY: "200px" };
    const table = new DataTable(root.appendChild(document.createElement("table")), options);
    return () => ({ rows: asRows(table.rows().data().toArray(), PART_COLUMNS) });
  },
});
