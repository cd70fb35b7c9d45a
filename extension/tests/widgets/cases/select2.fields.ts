import { chooses } from "../rig/setting";

export default [
  chooses("select", "combobox", "Cherry"),
  chooses("multiple", "combobox", "Banana, Cherry", ["Banana", "Cherry"]),
  chooses("remote", "combobox", "Cherry"),
];
