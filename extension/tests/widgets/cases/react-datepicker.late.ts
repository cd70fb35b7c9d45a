import { fills } from "../rig/setting";

export default [fills("range", '"Stay"', "2027-03-04 to 2027-04-09", ["2027-03-04", "2027-04-09"])];
