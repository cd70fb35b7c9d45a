import { AllCommunityModule, createGrid, type GridOptions, ModuleRegistry } from "ag-grid-community";
import { offer } from "../rig/offer";
import { asRows, PART_COLUMNS, type Part, parts, WEEKLY_COLUMNS, WEEKS, weekly } from "../rig/stock";

ModuleRegistry.registerModules([AllCommunityModule]);

function grid<Row>(root: HTMLElement, options: GridOptions<Row>) {
  root.style.cssText = "height:600px;width:900px";
  return new Promise<{ api: ReturnType<typeof createGrid<Row>>; records: () => Row[] }>((resolve) => {
    const api = createGrid(root, { ...options, onFirstDataRendered: () => resolve({ api, records }) });
    function records(): Row[] {
      const all: Row[] = [];
      api.forEachNodeAfterFilterAndSort(({ data }) => data && all.push(data));
      return all;
    }
  });
}

const columnDefs: GridOptions<Part>["columnDefs"] = [{ field: "name" }, { field: "shelf" }, { field: "count" }];

offer({
  async "from the middle"(root) {
    const { api, records } = await grid(root, { columnDefs, rowData: parts(500) });
    api.ensureIndexVisible(250, "top");
    const top = api.getVerticalPixelRange().top;
    return () => ({ rows: asRows(records(), PART_COLUMNS), moved: api.getVerticalPixelRange().top !== top });
  },
  async "wide and pinned"(root) {
    const weeks = WEEKS.map((field, i) => ({
      field,
      width: 130,
      pinned: i === WEEKS.length - 1 && ("right" as const),
    }));
    const { api, records } = await grid(root, {
      columnDefs: [{ field: "Name", pinned: "left" }, ...weeks],
      rowData: weekly(60),
    });
    return () => ({ rows: asRows(records(), WEEKLY_COLUMNS), moved: api.getHorizontalPixelRange().left !== 0 });
  },
  async "tick a far row"(root) {
    const { api } = await grid(root, { columnDefs, rowData: parts(200), rowSelection: { mode: "multiRow" } });
    return () => api.getSelectedRows().map(({ id }) => id);
  },
});
