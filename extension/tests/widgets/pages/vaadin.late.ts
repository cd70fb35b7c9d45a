import "@vaadin/combo-box";
import { STOPS } from "../rig/choices";
import { offer } from "../rig/offer";

offer({
  windowed(root) {
    const box = root.appendChild(document.createElement("vaadin-combo-box"));
    box.label = "Stop";
    box.items = STOPS;
    box.value = "Stop 1";
    return () => box.value;
  },
});
