import { Cascader, DatePicker, Form, Select, Slider } from "antd";
import dayjs, { type Dayjs } from "dayjs";
import type { ReactNode } from "react";
import { asOptions, FRUITS, STOPS } from "../rig/choices";
import { controlled } from "../rig/controlled";
import { offer } from "../rig/offer";

const item = (label: string, field: ReactNode) => (
  <Form style={{ width: 480 }}>
    <Form.Item label={label} htmlFor="field">
      {field}
    </Form.Item>
  </Form>
);

const PLACES = [
  { value: "fr", label: "France", children: [{ value: "ara", label: "Rhone", children: asOptions(["Lyon"]) }] },
  {
    value: "pt",
    label: "Portugal",
    children: [
      { value: "n", label: "North", children: asOptions(["Porto", "Braga"]) },
      { value: "s", label: "South", children: asOptions(["Faro"]) },
    ],
  },
];
const day = (date: Dayjs | null) => date?.format("YYYY-MM-DD");

offer({
  select: controlled("apple", (value, set) =>
    item("Fruit", <Select id="field" value={value} onChange={set} options={asOptions(FRUITS)} />),
  ),
  windowed: controlled("stop 1", (value, set) =>
    item("Stop", <Select id="field" value={value} onChange={set} options={asOptions(STOPS)} />),
  ),
  multiple: controlled(["apple"], (value, set) =>
    item("Fruit", <Select id="field" mode="multiple" value={value} onChange={set} options={asOptions(FRUITS)} />),
  ),
  tags: controlled<string[]>([], (value, set) =>
    item("Labels", <Select id="field" mode="tags" value={value} onChange={set} />),
  ),
  cascader: controlled<string[]>([], (value, set) =>
    item("Place", <Cascader id="field" value={value} onChange={set} options={PLACES} />),
  ),
  day: controlled<Dayjs | null>(
    dayjs("2027-01-10"),
    (value, set) => item("Arrival", <DatePicker id="field" value={value} onChange={set} />),
    day,
  ),
  range: controlled<[Dayjs | null, Dayjs | null] | null>(
    null,
    (value, set) => item("Stay", <DatePicker.RangePicker id="field" value={value} onChange={set} />),
    (value) => value?.map(day),
  ),
  slider: controlled(10, (value, set) =>
    item("Budget", <Slider ariaLabelForHandle="Budget" max={2000} value={value} onChange={set} />),
  ),
});
