import { useEffect } from "react";
import { mount } from "../components/mount";
import { takeHandovers } from "./handover";
import { useLink, usePairedHub, watchLink } from "./link";
import { Microphone } from "./microphone";
import { Pair } from "./pair";
import { Shell } from "./shell";

function Panel() {
  const { status } = useLink();
  const paired = usePairedHub();
  useEffect(() => void takeHandovers(), []);
  if (!status) return null;
  return paired ? <Shell /> : <Pair />;
}

watchLink();
mount(location.hash === "#/microphone" ? <Microphone /> : <Panel />);
