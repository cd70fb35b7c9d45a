import { useEffect, useState } from "react";
import { hostOf } from "../shared/site";
import { usePolicy } from "../state/policy";
import { TermsWarning } from "../views/safety/sites";

/** Warns while the tab in front is on a site whose terms forbid automation. Its address goes nowhere. */
export function SiteWarning() {
  const { policy, edit } = usePolicy();
  const [host, setHost] = useState("");
  useEffect(() => {
    const look = () =>
      void chrome.tabs.query({ active: true, currentWindow: true }).then(([tab]) => setHost(hostOf(tab?.url ?? "")));
    chrome.tabs.onActivated.addListener(look);
    chrome.tabs.onUpdated.addListener(look);
    look();
    return () => {
      chrome.tabs.onActivated.removeListener(look);
      chrome.tabs.onUpdated.removeListener(look);
    };
  }, []);
  return (
    <div className="px-2 pt-2 empty:hidden">{policy && <TermsWarning policy={policy} edit={edit} host={host} />}</div>
  );
}
