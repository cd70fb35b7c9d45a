import { fills } from "../rig/setting";

export default [fills("day", '"Arrival"', "2027-03-04", ["2027-03-04"])];
