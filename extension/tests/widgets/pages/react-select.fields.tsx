import Select from "react-select";
import AsyncSelect from "react-select/async";
import { asOptions, FRUITS, searchFruits } from "../rig/choices";
import { controlled } from "../rig/controlled";
import { offer } from "../rig/offer";

type Option = { value: string; label: string };

const options = asOptions(FRUITS);
const load = async (query: string) => asOptions(await searchFruits(query));

offer({
  select: controlled<Option | null>(
    options[0] ?? null,
    (value, set) => <Select aria-label="Fruit" options={options} value={value} onChange={set} />,
    (value) => value?.label,
  ),
  multiple: controlled<readonly Option[]>(
    options.slice(0, 1),
    (value, set) => <Select aria-label="Fruit" isMulti options={options} value={value} onChange={set} />,
    (value) => value.map(({ label }) => label),
  ),
  remote: controlled<Option | null>(
    null,
    (value, set) => <AsyncSelect aria-label="Fruit" loadOptions={load} value={value} onChange={set} />,
    (value) => value?.label,
  ),
});
