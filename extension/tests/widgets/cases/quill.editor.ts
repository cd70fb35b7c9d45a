import { fills } from "../rig/setting";

export default [fills("text", "textbox", "Dear Ada,\nthank you.", "Dear Ada,\nthank you.\n")];
