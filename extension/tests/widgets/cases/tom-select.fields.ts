import { chooses, fills } from "../rig/setting";

export default [chooses("long", "combobox", "Stop 120"), fills("tags", "combobox", "red, blue", ["red", "blue"])];
