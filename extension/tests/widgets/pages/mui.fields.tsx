import { Autocomplete, MenuItem, Slider, TextField } from "@mui/material";
import { DatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import type { Dayjs } from "dayjs";
import { FRUITS } from "../rig/choices";
import { controlled } from "../rig/controlled";
import { offer } from "../rig/offer";

function select<Value>(initial: Value) {
  const slotProps = { select: { multiple: Array.isArray(initial) } };
  return controlled(initial, (value, set) => (
    <TextField
      select
      fullWidth
      label="Fruit"
      slotProps={slotProps}
      value={value}
      onChange={(e) => set(e.target.value as Value)}
    >
      {FRUITS.map((name) => (
        <MenuItem key={name} value={name}>
          {name}
        </MenuItem>
      ))}
    </TextField>
  ));
}

offer({
  select: select("Apple"),
  multiple: select(["Apple"]),
  autocomplete: controlled<string | null>("Apple", (value, set) => (
    <Autocomplete
      options={FRUITS}
      value={value}
      onChange={(_, chosen) => set(chosen)}
      renderInput={(params) => <TextField {...params} label="Fruit" />}
    />
  )),
  sections: controlled<Dayjs | null>(
    null,
    (value, set) => (
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker label="Arrival" value={value} onChange={set} />
      </LocalizationProvider>
    ),
    (value) => value?.format("YYYY-MM-DD"),
  ),
  slider: controlled(30, (value, set) => <Slider aria-label="Volume" value={value} onChange={(_, to) => set(to)} />),
});
