import { DataGrid } from "@mui/x-data-grid";
import { createRoot } from "react-dom/client";
import { offer } from "../rig/offer";
import { asRows, WEEKLY_COLUMNS, weekly } from "../rig/stock";

offer({
  "data grid"(root) {
    const records = weekly(50);
    root.style.cssText = "height:700px;width:1000px";
    const columns = Object.keys(WEEKLY_COLUMNS).map((field) => ({ field, width: 110 }));
    createRoot(root).render(<DataGrid rows={records} columns={columns} />);
    return () => ({ rows: asRows(records, WEEKLY_COLUMNS) });
  },
});
