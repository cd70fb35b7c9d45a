import { Virtuoso } from "react-virtuoso";
import { controlled } from "../rig/controlled";
import { offer } from "../rig/offer";

const MEMBERS = Array.from({ length: 300 }, (_, i) => ({ name: `Member ${i + 1}`, height: 36 + (i % 4) * 12 }));

offer({
  "far button": controlled<string[]>([], (invited, set) => (
    <>
      <h2>People</h2>
      <Virtuoso
        style={{ height: 500, width: 480 }}
        data={MEMBERS}
        itemContent={(_, { name, height }) => (
          <div style={{ height }}>
            <strong>{name}</strong>{" "}
            <button type="button" onClick={() => set([...invited, name])}>
              {invited.includes(name) ? "Invited" : "Invite"}
            </button>
          </div>
        )}
      />
    </>
  )),
});
