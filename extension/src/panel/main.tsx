import { useEffect } from "react";
import { mount } from "../components/mount";
import { connectHub } from "../state/hub";
import { takeHandovers } from "./handover";
import { useLink, watchLink } from "./link";
import { Microphone } from "./microphone";
import { Pair } from "./pair";
import { Shell } from "./shell";

function Panel() {
  const { pairing, status } = useLink();
  const { hubUrl: url, token } = (status?.state !== "revoked" && pairing) || {};
  useEffect(() => (url ? connectHub({ url, token }) : undefined), [url, token]);
  useEffect(() => void takeHandovers(), []);
  if (!status) return null;
  return url ? <Shell /> : <Pair />;
}

watchLink();
mount(location.hash === "#/microphone" ? <Microphone /> : <Panel />);
