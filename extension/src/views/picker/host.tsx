import { Fragment } from "react";
import { useAsking } from "./asking";

export function PickerHost() {
  return useAsking(({ open }) => open).map(({ id, dialog }) => <Fragment key={id}>{dialog}</Fragment>);
}
