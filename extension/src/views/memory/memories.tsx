import { BookMarked, Plus, SearchX, SlidersHorizontal } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { Button, buttonClass } from "../../components/button";
import { ConfirmButton } from "../../components/dialog";
import { Alert, Empty } from "../../components/feedback";
import { Input, Select } from "../../components/field";
import { Page } from "../../components/layout";
import { Paging } from "../../components/paging";
import type { Hit, MemorySite, MemoryStatus } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api, list } from "../../lib/api";
import { formatCount } from "../../lib/format";
import { useRoute } from "../../lib/route";
import { useSettled } from "../../lib/use-settled";
import { useKept } from "../../state/kept";
import { rereadMemory, useMemoryOf, useMemoryPath } from "../../state/memory";
import { failureText } from "../hub-words";
import { MemoryCard } from "./card";
import { MemoryCare } from "./care";
import { KindOptions, MemoryEditor } from "./editor";

const NEW_MEMORY = "new memory";
const PAGE = 30;
const PROGRESS_MS = 1000;

export function Memories() {
  return useRoute().item === "settings" ? <MemoryCare /> : <MemoryList />;
}

/** Every page that is shown is read again after a change, since a change may move any of them. */
function useHits(query: string) {
  const [wanted, setWanted] = useState({ query, pages: 1 });
  const pages = wanted.query === query ? wanted.pages : 1;
  const load = useCallback(async () => {
    const paths = Array.from({ length: pages }, (_, i) => `/memories?${query}&limit=${PAGE}&offset=${i * PAGE}`);
    return (await Promise.all(paths.map((path) => list<Hit>(path)))).flat();
  }, [query, pages]);
  const { value, error, stale } = useMemoryOf(load);
  return {
    items: value && [...new Map(value.map((hit) => [hit.id, hit])).values()],
    error,
    busy: stale,
    hasMore: value?.length === pages * PAGE,
    loadMore: error ? rereadMemory : () => setWanted({ query, pages: pages + 1 }),
  };
}

function MemoryList() {
  const [typed, setTyped] = useState("");
  const [type, setType] = useState("");
  const [chosenSite, setSite] = useState("");
  const [adding, setAdding] = useKept<true>(NEW_MEMORY);
  const sites = useMemoryPath<{ items: MemorySite[] }>("/memory/sites").value?.items ?? [];
  const site = sites.some((one) => one.site === chosenSite) ? chosenSite : "";
  const filters = Object.entries({ q: useSettled(typed).trim(), type, site }).filter(([, value]) => value);
  const hits = useHits(new URLSearchParams(filters).toString());
  const actions = (
    <>
      <Button size="small" icon={Plus} onClick={() => setAdding(true)}>
        {t("memory.add")}
      </Button>
      <a href="#/memory/settings" className={buttonClass({ size: "small" })}>
        <SlidersHorizontal /> {t("memory.manage")}
      </a>
    </>
  );
  return (
    <Page title={t("nav.memory")} actions={actions}>
      <IndexProgress />
      <search className="grid grid-cols-2 gap-2">
        <Input
          type="search"
          aria-label={t("memory.search")}
          placeholder={t("memory.search")}
          maxLength={2000}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          className="col-span-2"
        />
        <Select aria-label={t("memory.kind")} value={type} onChange={(event) => setType(event.target.value)}>
          <option value="">{t("memory.allKinds")}</option>
          <KindOptions />
        </Select>
        <Select aria-label={t("memory.site")} value={site} onChange={(event) => setSite(event.target.value)}>
          <option value="">{t("memory.allSites")}</option>
          {sites.map((one) => (
            <option key={one.site} value={one.site}>
              {one.site} ({formatCount(one.memories)})
            </option>
          ))}
        </Select>
      </search>
      {site && (
        <ConfirmButton
          label={t("memory.forgetSite")}
          title={t("memory.forgetSite.title", { site })}
          hint={t("memory.forgetSite.hint")}
          onConfirm={() => api("DELETE", `/memory/sites/${encodeURIComponent(site)}`)}
        />
      )}
      {hits.items?.length === 0 &&
        (filters.length > 0 ? (
          <Empty icon={SearchX} title={t("memory.noMatch")} hint={t("memory.noMatch.hint")} />
        ) : (
          <Empty icon={BookMarked} title={t("memory.empty")} hint={t("memory.empty.hint")} />
        ))}
      {hits.items?.map((hit) => (
        <MemoryCard key={hit.id} memory={hit} />
      ))}
      <Paging pages={hits} />
      {adding && <MemoryEditor keptAs={NEW_MEMORY} onClose={() => setAdding(undefined)} />}
    </Page>
  );
}

function IndexProgress() {
  const { value: status } = useMemoryPath<MemoryStatus>("/memory/status");
  const progress = status?.indexing;
  useEffect(() => {
    if (!progress) return;
    const timer = setTimeout(rereadMemory, PROGRESS_MS);
    return () => clearTimeout(timer);
  }, [progress]);
  return (
    <>
      {progress && (
        <Alert tone="accent">
          <p>{t("memory.indexing", { done: formatCount(progress.done), total: formatCount(progress.total) })}</p>
          <progress value={progress.done} max={progress.total} className="w-full accent-primary" />
        </Alert>
      )}
      {status?.embeddings_error && (
        <Alert tone="warning" title={t("memory.wordsOnly")}>
          {failureText(status.embeddings_failure, status.embeddings_error)}
        </Alert>
      )}
    </>
  );
}
