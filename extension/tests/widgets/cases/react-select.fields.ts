import { chooses, fills } from "../rig/setting";

export default [
  fills("select", "combobox", "Cherry"),
  chooses("multiple", "combobox", "Apple, Damson", ["Apple", "Damson"]),
  chooses("remote", "combobox", "Cherry"),
];
