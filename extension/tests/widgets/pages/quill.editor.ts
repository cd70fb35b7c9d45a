import "quill/dist/quill.snow.css";
import Quill from "quill";
import { offer } from "../rig/offer";

function mount(root: HTMLElement): Quill {
  root.innerHTML = "<div><p>Old <b>text</b></p><p>More</p></div>";
  return new Quill(root.firstElementChild as HTMLElement, { theme: "snow" });
}

offer({
  text(root) {
    const quill = mount(root);
    return () => quill.getText();
  },
});
