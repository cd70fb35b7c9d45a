import { chooses } from "../rig/setting";

export default [chooses("multiple", /^(button|combobox) "Fruit/, "Cherry, Damson", ["Apple", "Cherry", "Damson"])];
