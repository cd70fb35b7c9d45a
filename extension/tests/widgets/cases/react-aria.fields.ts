import { chooses, fills } from "../rig/setting";

export default [
  chooses("select", /Fruit/, "Cherry"),
  chooses("combobox", "combobox", "Cherry"),
  fills("sections", "spinbutton", "2027-03-04 15:30", "2027-03-04T15:30:00"),
  fills("range", "spinbutton", "2027-03-04 to 2027-04-09", ["2027-03-04", "2027-04-09"]),
  fills("number", '"Price"', "1250.5", 1250.5),
];
