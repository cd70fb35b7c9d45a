import { createRoot } from "react-dom/client";
import { List, type RowComponentProps } from "react-window";
import { offer } from "../rig/offer";
import { parts } from "../rig/stock";

const records = parts(200);
const tracked: number[] = [];

function Row({ index, style }: RowComponentProps) {
  return (
    <div style={style}>
      <b>{records[index]?.name}</b> <span>{records[index]?.shelf}</span>{" "}
      <button type="button" onClick={() => tracked.push(index + 1)}>
        Track
      </button>
    </div>
  );
}

function list(root: HTMLElement): void {
  const rowHeight = (index: number) => 30 + (index % 3) * 10;
  createRoot(root).render(
    <List rowComponent={Row} rowCount={records.length} rowHeight={rowHeight} rowProps={{}} style={{ height: 500 }} />,
  );
}

offer({
  "uneven rows"(root) {
    list(root);
    return () => ({
      rows: [["text", "text 2", "text 3"], ...records.map(({ name, shelf }) => [name, shelf, "Track"])],
    });
  },
  "far and near buttons"(root) {
    list(root);
    return () => tracked;
  },
});
