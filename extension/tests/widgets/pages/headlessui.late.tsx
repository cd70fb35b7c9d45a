import { Field, Label, Listbox, ListboxButton, ListboxOption, ListboxOptions } from "@headlessui/react";
import { FRUITS } from "../rig/choices";
import { controlled } from "../rig/controlled";
import { offer } from "../rig/offer";

offer({
  multiple: controlled(["Apple"], (value, set) => (
    <Field>
      <Label>Fruit</Label>{" "}
      <Listbox value={value} onChange={set} multiple>
        <ListboxButton>{value.join(", ")}</ListboxButton>
        <ListboxOptions anchor="bottom" style={{ background: "white", border: "1px solid gray" }}>
          {FRUITS.map((fruit) => (
            <ListboxOption key={fruit} value={fruit} style={{ padding: 4 }}>
              {fruit}
            </ListboxOption>
          ))}
        </ListboxOptions>
      </Listbox>
    </Field>
  )),
});
