import { fills } from "../rig/setting";

export default [fills("phone", "textbox", "5551234567")];
