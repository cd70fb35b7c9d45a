import { chooses, fills } from "../rig/setting";

export default [
  chooses("select", "combobox", "Cherry"),
  chooses("multiple", "combobox", "Apple, Cherry, Damson", ["Apple", "Cherry", "Damson"]),
  fills("autocomplete", "combobox", "Cherry"),
  fills("sections", "spinbutton", "2027-03-04"),
  fills("slider", "slider", "72", 72),
];
