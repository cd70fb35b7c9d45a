import * as ContextMenu from "@radix-ui/react-context-menu";
import * as Select from "@radix-ui/react-select";
import { asOptions, FRUITS } from "../rig/choices";
import { controlled } from "../rig/controlled";
import { offer } from "../rig/offer";

const PANEL = { background: "white", border: "1px solid gray", padding: 5, minWidth: 160 };

offer({
  select: controlled("apple", (value, set) => (
    <form>
      <label htmlFor="fruit">Fruit</label>{" "}
      <Select.Root name="fruit" value={value} onValueChange={set}>
        <Select.Trigger id="fruit">
          <Select.Value placeholder="Select a fruit…" />
          <Select.Icon />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content style={PANEL}>
            <Select.Viewport>
              {asOptions(FRUITS).map(({ value, label }) => (
                <Select.Item key={value} value={value} style={{ padding: 4 }}>
                  <Select.ItemText>{label}</Select.ItemText>
                  <Select.ItemIndicator> ✓</Select.ItemIndicator>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
    </form>
  )),
  "context menu": controlled<string[]>([], (done, set) =>
    ["Budget.xlsx", "Minutes.docx"].map((file) => (
      <ContextMenu.Root key={file}>
        <ContextMenu.Trigger style={{ display: "block", width: 300, padding: 20, border: "1px dashed" }}>
          {file}
        </ContextMenu.Trigger>
        <ContextMenu.Portal>
          <ContextMenu.Content style={PANEL}>
            {["Open", "Rename", "Duplicate"].map((action) => (
              <ContextMenu.Item key={action} onSelect={() => set([...done, `${action} ${file}`])}>
                {action}
              </ContextMenu.Item>
            ))}
          </ContextMenu.Content>
        </ContextMenu.Portal>
      </ContextMenu.Root>
    )),
  ),
});
