import { CODE } from "../rig/code";
import { fills } from "../rig/setting";

export default [fills("code", "textbox", CODE)];
