import { chooses } from "../rig/setting";

export default [chooses("windowed", 'combobox "Stop"', "Stop 230")];
