import "tom-select/dist/css/tom-select.css";
import TomSelect from "tom-select";
import { optionTags, STOPS } from "../rig/choices";
import { offer } from "../rig/offer";

offer({
  long(root) {
    root.innerHTML = `<label for="field">Stop</label><select id="field">${optionTags(STOPS)}</select>`;
    const select = new TomSelect("#field", {});
    return () => select.getValue();
  },
  tags(root) {
    root.innerHTML = '<label for="field">Labels</label><input id="field">';
    const select = new TomSelect("#field", { create: true });
    return () => select.items;
  },
});
