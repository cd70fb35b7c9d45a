// What a form holds: the user's edits, over values that go on following the hub.
import { keptNow, useKept } from "../state/kept";
import { differing, withEdits } from "./edits";

/**
 * Only edits are held, so a field that the user has not touched shows what is `stored` now, and saving cannot undo a
 * change that was made elsewhere. So it is with the fields of an object, which `edit` takes whole; a list is one field.
 * Edits outlast a visit to another view, under `key`.
 */
export function useDraft<Values extends object>(key: string, stored: Values) {
  const [edits, keep] = useKept<Partial<Values>>(key, {});
  const latest = () => keptNow<Partial<Values>>(key) ?? {};
  const values = withEdits(stored, edits);
  const edit = (changes: Partial<Values>) => keep(differing({ ...latest(), ...changes }, stored));
  return {
    values,
    edits,
    edited: Object.keys(differing(edits, stored)).length > 0,
    edit,
    discard: () => keep(undefined),
    /** The props of a TextField or a SelectField. */
    field: <Name extends keyof Values>(name: Name) => ({
      value: values[name],
      onValue: (value: Values[Name]) => edit({ [name]: value } as unknown as Partial<Values>),
    }),
    /** Hands the edits to `send`, and then drops them. What was typed meanwhile stays. */
    async save(send: (edits: Partial<Values>) => Promise<unknown>): Promise<true> {
      const sent = latest();
      await send(sent);
      keep(differing(latest(), sent));
      return true;
    },
  };
}
