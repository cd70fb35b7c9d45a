import { chooses } from "../rig/setting";

export default [chooses("multiple", /^(combobox|select)/, "Banana, Cherry", ["Banana", "Cherry"])];
