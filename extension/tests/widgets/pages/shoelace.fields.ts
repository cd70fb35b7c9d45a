import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import SlSelect from "@shoelace-style/shoelace/dist/components/select/select.js";
import { FRUITS } from "../rig/choices";
import { offer } from "../rig/offer";

const select = (attributes: string) => (root: HTMLElement) => {
  const options = FRUITS.map((name, i) => `<sl-option value="${i}">${name}</sl-option>`).join("");
  root.innerHTML = `<sl-select label="Fruit" value="0" ${attributes}>${options}</sl-select>`;
  const field = root.firstElementChild;
  return () => field instanceof SlSelect && field.value;
};

offer({ select: select(""), multiple: select("multiple") });
