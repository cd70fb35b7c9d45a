import "react-datepicker/dist/react-datepicker.css";
import dayjs from "dayjs";
import DatePicker from "react-datepicker";
import { controlled } from "../rig/controlled";
import { offer } from "../rig/offer";

offer({
  range: controlled<[Date | null, Date | null]>(
    [new Date(2027, 0, 10), new Date(2027, 0, 14)],
    ([start, end], set) => (
      <>
        <label htmlFor="stay">Stay</label>{" "}
        <DatePicker id="stay" selectsRange startDate={start} endDate={end} onChange={set} />
      </>
    ),
    (range) => range.map((date) => date && dayjs(date).format("YYYY-MM-DD")),
  ),
});
