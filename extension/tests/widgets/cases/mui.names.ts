import { holds, type Widget } from "../rig/widget";

export default [
  {
    name: "floating label",
    async act({ call, ref }) {
      const guests = await ref('combobox "Guests"');
      await call("fill_input", { ref: guests, value: "Ada", submit: true });
      return call("fill_input", { ref: guests, value: "Bo", submit: true });
    },
    judge: holds(["Ada", "Bo"]),
  },
  {
    name: "revealed password",
    async act({ call }, page) {
      await call("read_page");
      await page.locator("input").fill("plum-stone");
      await page.getByLabel("Reveal").click();
      return call("read_page");
    },
    judge: ({ text }, shown) => (shown === true && text.includes('"Key" = (hidden)') ? "works" : "untrue"),
  },
  {
    name: "row action on hover",
    act: async ({ call, ref }) => call("click_element", { ref: await ref('button "Pin Minutes"') }),
    judge: holds("Minutes"),
  },
  {
    name: "redrawn list",
    async act({ call, ref }) {
      const [tax, tickets] = [await ref('checkbox "Tax"'), await ref('checkbox "Tickets"')];
      await call("click_element", { ref: tax });
      return call("click_element", { ref: tickets });
    },
    judge: (reply, value) => (reply.text.includes("Lunch") ? "untrue" : holds(["Tax", "Tickets"])(reply, value)),
  },
] satisfies Widget[];
