// The list of conversations, or a search of it, kept fresh.
import { useEffect, useState } from "react";
import type { ListedConversation } from "../gen/api/types.gen";
import { list, messageOf } from "../lib/api";
import { onEvent, useHub } from "./hub";

const PAGE = 30;

async function readPages(query: string, pages: number): Promise<ListedConversation[]> {
  const items: ListedConversation[] = [];
  for (let page = 0; page < pages && items.length === page * PAGE; page++) {
    const search = new URLSearchParams({ q: query, limit: String(PAGE), before: items.at(-1)?.last_task_id ?? "" });
    items.push(...(await list<ListedConversation>(`/conversations?${search}`)));
  }
  return items;
}

/** Every page that is shown is read again after a change, since a change may move any of them. */
export function useConversations(query: string) {
  const [wanted, setWanted] = useState({ query, pages: 1 });
  const [loaded, setLoaded] = useState<{ items?: ListedConversation[]; error?: string; asked?: string }>({});
  const [changes, setChanges] = useState(0);
  const open = useHub((hub) => hub.stream === "open");
  const underWay = useHub((hub) => hub.underWay.map(({ id }) => id).join());
  const pages = wanted.query === query ? wanted.pages : 1;
  const asked = `${pages} ${query}`;
  const reread = () => setChanges((count) => count + 1);

  useEffect(() => onEvent(({ changed }) => changed === "conversations" && setChanges((count) => count + 1)), []);
  useEffect(() => {
    let latest = true;
    readPages(query, pages).then(
      (items) => latest && setLoaded({ items, asked }),
      (error) => latest && setLoaded({ error: messageOf(error), asked }),
    );
    return () => {
      latest = false;
    };
  }, [query, pages, asked, changes, open, underWay]);

  const { items, error } = loaded;
  const busy = loaded.asked !== asked;
  return {
    items,
    error,
    busy,
    hasMore: items?.length === (busy && pages > 1 ? pages - 1 : pages) * PAGE,
    loadMore: error ? reread : () => setWanted({ query, pages: pages + 1 }),
  };
}
