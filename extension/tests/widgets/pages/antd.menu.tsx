import { Dropdown } from "antd";
import { createRoot } from "react-dom/client";
import { offer } from "../rig/offer";

const items = ["Rename", "Archive"].map((label) => ({ key: label, label }));

offer({
  context(root) {
    const done: string[] = [];
    createRoot(root).render(
      ["Shopping", "Packing"].map((note) => (
        <Dropdown
          key={note}
          trigger={["contextMenu"]}
          menu={{ items, onClick: ({ key }) => done.push(`${key} ${note}`) }}
        >
          <div style={{ padding: 24 }}>{note}</div>
        </Dropdown>
      )),
    );
    return () => done;
  },
});
