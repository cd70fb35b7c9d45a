import { Table, Tree } from "antd";
import { createRoot } from "react-dom/client";
import { offer } from "../rig/offer";
import { asRows, PART_COLUMNS, parts } from "../rig/stock";

const columns = Object.entries(PART_COLUMNS).map(([title, dataIndex]) => ({
  title,
  dataIndex,
  width: 200,
  sorter: true,
}));

function virtualTable(root: HTMLElement): string[][] {
  const records = parts(200);
  createRoot(root).render(
    <Table virtual rowKey="id" columns={columns} dataSource={records} pagination={false} scroll={{ x: 600, y: 500 }} />,
  );
  return asRows(records, PART_COLUMNS);
}

offer({
  "virtual table"(root) {
    const rows = virtualTable(root);
    return () => ({ rows });
  },
  "read and scroll"(root) {
    const rows = virtualTable(root);
    return () => [rows.at(-1)?.[0], "only a part"];
  },
  "fixed header"(root) {
    const records = parts(12);
    createRoot(root).render(
      <Table rowKey="id" columns={columns} dataSource={records} pagination={false} scroll={{ y: 240 }} />,
    );
    return () => ({ rows: asRows(records, PART_COLUMNS) });
  },
  tree(root) {
    let selected: unknown = [];
    const nodes = parts(150).map(({ id, name }) => ({ key: id, title: name }));
    createRoot(root).render(<Tree treeData={nodes} height={400} blockNode onSelect={(keys) => (selected = keys)} />);
    return () => selected;
  },
});
