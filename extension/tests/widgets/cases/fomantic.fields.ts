import { chooses, fills } from "../rig/setting";

export default [
  chooses("dropdown", '"Fruit"', "Cherry"),
  chooses("searchable", /^(textbox|combobox)/, "Cherry"),
  chooses("multiple", /^(textbox|combobox)/, "Banana, Cherry", ["Banana", "Cherry"]),
  chooses("search", '"Fruit"', "Cherry"),
  fills("calendar", "textbox", "2027-03-04"),
];
