import { found } from "../rig/extraction";
import { holds, type Widget } from "../rig/widget";

export default [
  {
    name: "far button",
    act: async (hands) => hands.call("click_element", { ref: await found(hands, "Member 243", 'button "Invite"') }),
    judge: holds(["Member 243"]),
  },
] satisfies Widget[];
