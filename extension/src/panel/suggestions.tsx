// What the panel offers for the page in front, before the user has typed anything.
import { BookMarked } from "lucide-react";
import { useEffect, useState } from "react";
import { Button } from "../components/button";
import { Alert } from "../components/feedback";
import { type PlainKey, t } from "../i18n";
import { useAction } from "../lib/use-action";
import { captureHost } from "../shared/sites";
import { setCapture, useMemorySettings } from "../state/memory";
import { Examples } from "../views/chat/chat";
import { isWorthCapturing, kindsOfAddress, kindsOfContent, type PageKind } from "./page-kind";
import { SiteWorkflows } from "./site-workflows";

const MAX_SUGGESTIONS = 4;
/** Many pages draw their content after they have loaded. */
const SECOND_LOOK_MS = 1500;

const goals: Record<PageKind, PlainKey[]> = {
  mail: ["suggest.mail.summary", "suggest.mail.waiting", "suggest.mail.reply"],
  repository: ["suggest.repository.explain", "suggest.repository.install", "suggest.repository.issues"],
  results: ["suggest.results.best", "suggest.results.table"],
  product: ["suggest.product.facts", "suggest.product.reviews"],
  article: ["suggest.article.summary", "suggest.article.figures"],
  form: ["suggest.form.explain", "suggest.form.fill"],
  table: ["suggest.table.extract", "suggest.table.notice"],
};

interface PageInFront {
  tabId: number;
  host: string;
  kinds: PageKind[];
}

async function pageInFront(): Promise<PageInFront | undefined> {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  const host = captureHost(tab?.url);
  if (tab?.id === undefined || !tab.url || !host || tab.incognito) return undefined;
  const kinds = kindsOfAddress(tab.url);
  if (kinds.length === 0) {
    const injection = { target: { tabId: tab.id }, func: kindsOfContent, injectImmediately: true };
    const [page] = await chrome.scripting.executeScript(injection).catch(() => []);
    kinds.push(...(page?.result ?? []));
  }
  return { tabId: tab.id, host, kinds };
}

function usePageInFront(): PageInFront | undefined {
  const [page, setPage] = useState<PageInFront>();
  useEffect(() => {
    let [latest, timer] = [0, 0];
    async function look() {
      const turn = ++latest;
      const found = await pageInFront();
      if (turn === latest) setPage(found);
    }
    function changed() {
      clearTimeout(timer);
      timer = window.setTimeout(look, SECOND_LOOK_MS);
      void look();
    }
    const updated = (_: number, change: chrome.tabs.OnUpdatedInfo, tab: chrome.tabs.Tab) =>
      tab.active && (change.status === "complete" || change.url) && changed();
    chrome.tabs.onActivated.addListener(changed);
    chrome.tabs.onUpdated.addListener(updated);
    changed();
    return () => {
      clearTimeout(timer);
      chrome.tabs.onActivated.removeListener(changed);
      chrome.tabs.onUpdated.removeListener(updated);
    };
  }, []);
  return page;
}

export function Suggestions() {
  const page = usePageInFront();
  const suited = page?.kinds.flatMap((kind) => goals[kind]).slice(0, MAX_SUGGESTIONS) ?? [];
  return (
    <>
      {page && <SiteWorkflows host={page.host} />}
      <Examples goals={suited.length > 0 ? suited : undefined} />
      {page && isWorthCapturing(page.host, page.kinds) && <CaptureOffer {...page} />}
    </>
  );
}

function CaptureOffer({ host, tabId }: PageInFront) {
  const { value: settings } = useMemorySettings();
  const action = useAction();
  if (!settings) return null;
  const on = settings.capture_sites.includes(host);
  async function toggle() {
    await setCapture(host, !on);
    await chrome.runtime.sendMessage({ captureTab: tabId });
  }
  return (
    <div className="mt-3 w-full space-y-2 rounded-xl border border-dashed p-3 text-[13px]">
      <p className="text-muted-foreground">{t(on ? "capture.isOn" : "capture.offer", { site: host })}</p>
      <Button size="small" icon={BookMarked} busy={action.busy} onClick={() => action.run(toggle)}>
        {t(on ? "capture.off" : "capture.on")}
      </Button>
      <Alert>{action.error}</Alert>
    </div>
  );
}
