import { DropZone, isFileDropItem, ListBox, ListBoxItem, Text } from "react-aria-components";
import { createRoot } from "react-dom/client";
import { offer } from "../rig/offer";

offer({
  drop(root) {
    const taken: string[] = [];
    const view = createRoot(root);
    const draw = () =>
      view.render(
        <DropZone
          style={{ padding: 48, border: "2px dashed" }}
          onDrop={async ({ items }) => {
            for (const item of items.filter(isFileDropItem)) taken.push(`${item.name}: ${await item.getText()}`);
            draw();
          }}
        >
          <Text slot="label">{taken.join() || "Drop a receipt here"}</Text>
        </DropZone>,
      );
    draw();
    return () => taken;
  },
  open(root) {
    const opened: string[] = [];
    createRoot(root).render(
      <ListBox
        aria-label="Folders"
        selectionMode="multiple"
        selectionBehavior="replace"
        onAction={(key) => opened.push(String(key))}
      >
        <ListBoxItem id="invoices">Invoices</ListBoxItem>
        <ListBoxItem id="recipes">Recipes</ListBoxItem>
      </ListBox>,
    );
    return () => opened;
  },
});
