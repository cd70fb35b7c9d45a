import { fills } from "../rig/setting";

export default [
  fills("long", "slider", "61234", 61234),
  fills("rtl", "slider", "65", 65),
  fills("stepless", "slider", "50", 50),
];
