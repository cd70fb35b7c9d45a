import { message } from "antd";
import { offer } from "../rig/offer";

offer({
  message(root) {
    const gone: string[] = [];
    const text = "The seat was given away";
    root.innerHTML = "<h1>Booking</h1>";
    addEventListener("refuse", () => message.error(text, 0.6, () => gone.push(text)));
    return () => gone;
  },
});
