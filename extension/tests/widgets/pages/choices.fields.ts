import "choices.js/public/assets/styles/choices.css";
import Choices from "choices.js";
import { FRUITS, optionTags } from "../rig/choices";
import { offer } from "../rig/offer";

const enhanced = (label: string, field: string) => (root: HTMLElement) => {
  root.innerHTML = `<label for="field">${label}</label>${field}`;
  const choices = new Choices("#field", { removeItemButton: true });
  return () => choices.getValue(true);
};

offer({
  select: enhanced("Fruit", `<select id="field">${optionTags(FRUITS)}</select>`),
  multiple: enhanced("Fruit", `<select id="field" multiple>${optionTags(FRUITS)}</select>`),
  tags: enhanced("Labels", `<input id="field">`),
});
