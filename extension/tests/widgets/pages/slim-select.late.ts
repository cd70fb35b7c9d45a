import "slim-select/styles";
import SlimSelect from "slim-select";
import { FRUITS, optionTags } from "../rig/choices";
import { offer } from "../rig/offer";

offer({
  multiple(root) {
    root.style.width = "480px";
    root.innerHTML = `<label for="fruit">Fruit</label><select id="fruit" multiple>${optionTags(FRUITS)}</select>`;
    const select = new SlimSelect({ select: "#fruit" });
    return () => select.getSelected();
  },
});
