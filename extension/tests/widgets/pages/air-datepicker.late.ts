import "air-datepicker/air-datepicker.css";
import AirDatepicker from "air-datepicker";
import english from "air-datepicker/locale/en";
import { offer } from "../rig/offer";

offer({
  day(root) {
    root.innerHTML = '<label for="arrival">Arrival</label> <input id="arrival" readonly>';
    // The locale is a CommonJS module, which the bundler wraps once more.
    const locale = "default" in english ? (english.default as typeof english) : english;
    const start = new Date(2027, 0, 10);
    const picker = new AirDatepicker("#arrival", { locale, startDate: start, selectedDates: [start] });
    return () => picker.selectedDates.map((date) => picker.formatDate(date, "yyyy-MM-dd"));
  },
});
