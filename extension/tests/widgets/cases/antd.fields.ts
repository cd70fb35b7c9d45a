import { chooses, fills } from "../rig/setting";

export default [
  chooses("select", "combobox", "Cherry", "cherry"),
  chooses("windowed", "combobox", "Stop 120", "stop 120"),
  chooses("multiple", "combobox", "Apple, Cherry, Damson", ["apple", "cherry", "damson"]),
  fills("tags", "combobox", "red, blue", ["red", "blue"]),
  chooses("cascader", "combobox", "Portugal / North / Braga", ["pt", "n", "braga"]),
  fills("day", "textbox", "2027-03-04"),
  fills("range", "textbox", "2027-03-04 to 2027-04-09", ["2027-03-04", "2027-04-09"]),
  fills("slider", "slider", "1234", 1234),
];
