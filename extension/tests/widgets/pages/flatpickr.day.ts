import "flatpickr/dist/flatpickr.css";
import flatpickr from "flatpickr";
import { offer } from "../rig/offer";

offer({
  day(root) {
    root.innerHTML = "<label>Arrival <input></label>";
    const picker = flatpickr(root.querySelector("input") as HTMLElement, { defaultDate: "2027-01-10" });
    return () => picker.selectedDates.map((date) => picker.formatDate(date, "Y-m-d"));
  },
});
