import { chooses, fills } from "../rig/setting";

export default [
  chooses("selectmenu", "combobox", "Cherry"),
  chooses("autocomplete", '"Fruit"', "Cherry"),
  fills("datepicker", '"Arrival"', "2027-03-04"),
];
