import $ from "../rig/jquery";
import "jquery-ui/dist/themes/base/jquery-ui.css";
import "jquery-ui/dist/jquery-ui.js";
import { FRUITS, optionTags } from "../rig/choices";
import { offer } from "../rig/offer";

offer({
  selectmenu(root) {
    root.innerHTML = `<label for="field">Fruit</label> <select id="field">${optionTags(FRUITS)}</select>`;
    const select = $("select").selectmenu();
    return () => select.val();
  },
  autocomplete(root) {
    root.innerHTML = "<label>Fruit <input></label>";
    let chosen: string | undefined;
    const select = (_: Event, { item }: { item: { value: string } }) => {
      chosen = item.value;
    };
    $("input").autocomplete({ source: FRUITS, select });
    return () => chosen;
  },
  datepicker(root) {
    root.innerHTML = "<label>Arrival <input></label>";
    const field = $("input").datepicker();
    return () => field.datepicker("getDate")?.toLocaleDateString("sv");
  },
});
