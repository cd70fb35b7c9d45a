import "flatpickr/dist/flatpickr.css";
import flatpickr from "flatpickr";
import { offer } from "../rig/offer";

offer({
  range(root) {
    root.innerHTML = '<label>Stay <input size="30"></label>';
    const defaultDate = ["2027-01-10", "2027-01-12"];
    const picker = flatpickr(root.querySelector("input") as HTMLElement, { mode: "range", defaultDate });
    return () => picker.selectedDates.map((date) => picker.formatDate(date, "Y-m-d"));
  },
});
