import * as Aria from "react-aria-components";
import { FRUITS } from "../rig/choices";
import { controlled } from "../rig/controlled";
import { offer } from "../rig/offer";

const list = (
  <Aria.Popover style={{ background: "white" }}>
    <Aria.ListBox>
      {FRUITS.map((name) => (
        <Aria.ListBoxItem key={name} id={name}>
          {name}
        </Aria.ListBoxItem>
      ))}
    </Aria.ListBox>
  </Aria.Popover>
);

const sections = (slot?: string) => (
  <Aria.DateInput slot={slot}>{(segment) => <Aria.DateSegment segment={segment} />}</Aria.DateInput>
);

offer({
  select: controlled<Aria.Key | null>("Apple", (value, set) => (
    <Aria.Select value={value} onChange={set}>
      <Aria.Label>Fruit</Aria.Label>
      <Aria.Button>
        <Aria.SelectValue />
      </Aria.Button>
      {list}
    </Aria.Select>
  )),
  combobox: controlled<Aria.Key | null>("Apple", (value, set) => (
    <Aria.ComboBox value={value} onChange={set}>
      <Aria.Label>Fruit</Aria.Label>
      <Aria.Input />
      <Aria.Button>▼</Aria.Button>
      {list}
    </Aria.ComboBox>
  )),
  sections: controlled<Aria.DateValue | null>(
    null,
    (value, set) => (
      <Aria.DateField granularity="minute" value={value} onChange={set}>
        <Aria.Label>Arrival</Aria.Label>
        {sections()}
      </Aria.DateField>
    ),
    String,
  ),
  range: controlled<Aria.DateRange | null>(
    null,
    (value, set) => (
      <Aria.DateRangePicker value={value} onChange={set}>
        <Aria.Label>Stay</Aria.Label>
        <Aria.Group style={{ display: "flex" }}>
          {sections("start")} – {sections("end")}
        </Aria.Group>
      </Aria.DateRangePicker>
    ),
    (value) => [String(value?.start), String(value?.end)],
  ),
  number: controlled(5, (value, set) => (
    <Aria.NumberField value={value} onChange={set} formatOptions={{ style: "currency", currency: "EUR" }}>
      <Aria.Label>Price</Aria.Label>
      <Aria.Input />
    </Aria.NumberField>
  )),
});
