import { fills } from "../rig/setting";

export default [fills("tags", "textbox", "red, blue", ["green", "red", "blue"])];
