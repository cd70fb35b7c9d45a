import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/components/radio/radio.js";
import "@shoelace-style/shoelace/dist/components/radio-group/radio-group.js";
import "@shoelace-style/shoelace/dist/components/switch/switch.js";
import { offer } from "../rig/offer";

offer({
  radios(root) {
    root.innerHTML = `<sl-radio-group label="Size" value="s">
      <sl-radio value="s">Small</sl-radio><sl-radio value="l">Large</sl-radio></sl-radio-group>`;
    return () => root.querySelector("sl-radio-group")?.value;
  },
  switch(root) {
    root.innerHTML = "<sl-switch>Weekly letter</sl-switch><sl-switch>Offers</sl-switch>";
    return () => [...root.querySelectorAll("sl-switch")].map(({ checked }) => checked);
  },
});
