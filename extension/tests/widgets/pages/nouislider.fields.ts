import "nouislider/dist/nouislider.css";
import { create, type Options } from "nouislider";
import { offer } from "../rig/offer";

const slider = (options: Options) => (root: HTMLElement) => {
  root.innerHTML = "<p>Budget</p><div></div>";
  const made = create(root.lastElementChild as HTMLElement, options);
  return () => Number(made.get());
};

offer({
  long: slider({ start: 0, step: 1, range: { min: 0, max: 100_000 } }),
  rtl: slider({ start: 20, step: 1, direction: "rtl", range: { min: 0, max: 100 } }),
  stepless: slider({ start: 20, range: { min: 0, max: 100 } }),
});
