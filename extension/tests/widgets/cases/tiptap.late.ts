import { fills } from "../rig/setting";

export default [fills("text", 'textbox "Message"', "Dear Ada,\nthe parcel left today.\nBo")];
