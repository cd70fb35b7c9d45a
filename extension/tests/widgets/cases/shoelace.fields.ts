import { chooses } from "../rig/setting";

export default [
  chooses("select", "combobox", "Cherry", "2"),
  chooses("multiple", "combobox", "Apple, Cherry", ["0", "2"]),
];
