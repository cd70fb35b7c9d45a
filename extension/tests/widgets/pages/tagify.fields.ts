import "@yaireo/tagify/dist/tagify.css";
import Tagify from "@yaireo/tagify";
import { offer } from "../rig/offer";

offer({
  tags(root) {
    root.innerHTML = '<label for="field">Labels</label><input id="field" placeholder="Labels" value="green">';
    const tagify = new Tagify(root.querySelector("input"));
    return () => tagify.value.map(({ value }: { value: string }) => value);
  },
});
