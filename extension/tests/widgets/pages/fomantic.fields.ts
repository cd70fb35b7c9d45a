import $ from "../rig/jquery";
import "fomantic-ui-css/semantic.css";
import "fomantic-ui-css/semantic.js";
import { FRUITS, optionTags } from "../rig/choices";
import { offer } from "../rig/offer";

const form = (label: string, field: string) =>
  `<div class="ui form"><div class="field"><label>${label}</label>${field}</div></div>`;

const dropdown = (attributes: string) => (root: HTMLElement) => {
  root.innerHTML = form("Fruit", `<select ${attributes}><option value="">Fruit</option>${optionTags(FRUITS)}</select>`);
  $("select").dropdown();
  return () => $("select").val();
};

offer({
  dropdown: dropdown('class="ui dropdown"'),
  searchable: dropdown('class="ui search dropdown"'),
  multiple: dropdown('class="ui fluid search dropdown" multiple'),
  search(root) {
    root.innerHTML =
      '<div class="ui search"><input class="prompt" placeholder="Fruit"><div class="results"></div></div>';
    let chosen: string | undefined;
    const onSelect = ({ title }: { title: string }) => {
      chosen = title;
    };
    $(".ui.search").search({ source: FRUITS.map((title) => ({ title })), onSelect });
    return () => chosen;
  },
  calendar(root) {
    root.innerHTML = form(
      "Arrival",
      '<div class="ui calendar"><div class="ui input"><input placeholder="Date"></div></div>',
    );
    const calendar = $(".ui.calendar").calendar({ type: "date" });
    return () => calendar.calendar("get date")?.toLocaleDateString("sv");
  },
});
