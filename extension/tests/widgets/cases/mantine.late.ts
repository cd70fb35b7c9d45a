import { passingMessage } from "../rig/passing";
import { fills } from "../rig/setting";

export default [
  fills("tags", '"Labels"', "red, blue", ["green", "red", "blue"]),
  fills("slider", 'slider "Budget"', "735", 735),
  fills("amount", '"Price"', "12500.5", 12500.5),
  passingMessage("notification"),
];
