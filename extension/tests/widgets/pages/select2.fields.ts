import "select2/dist/css/select2.css";
import select2 from "select2";
import { FRUITS, optionTags, searchFruits } from "../rig/choices";
import $ from "../rig/jquery";
import { offer } from "../rig/offer";

select2(window, $);

const enhanced =
  (field: string, settings = {}) =>
  (root: HTMLElement) => {
    root.innerHTML = `<label for="field">Fruit</label> ${field}`;
    const select = $("select").select2({ width: "20em", ...settings });
    return () => select.val();
  };

async function transport({ data }: { data: { term: string } }, answer: (found: object) => void) {
  answer({ results: (await searchFruits(data.term)).map((text) => ({ id: text, text })) });
}

offer({
  select: enhanced(`<select id="field">${optionTags(FRUITS)}</select>`),
  multiple: enhanced(`<select id="field" multiple>${optionTags(FRUITS)}</select>`),
  remote: enhanced('<select id="field"></select>', { minimumInputLength: 2, ajax: { delay: 250, transport } }),
});
