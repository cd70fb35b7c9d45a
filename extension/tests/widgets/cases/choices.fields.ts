import { chooses, fills } from "../rig/setting";

export default [
  chooses("select", /^(combobox|select)/, "Cherry"),
  chooses("multiple", /^(combobox|select)/, "Banana, Cherry", ["Banana", "Cherry"]),
  fills("tags", /^(textbox|searchbox)/, "red, blue", ["red", "blue"]),
];
