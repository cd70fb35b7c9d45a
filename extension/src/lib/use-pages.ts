import { useCallback, useEffect, useState } from "react";
import { list, messageOf } from "./api";

const PAGE = 30;

/** A list that starts with the newest, read a page at a time. `cursorOf` must keep its identity. */
export function usePages<Item>(path: string, cursorOf: (item: Item) => string) {
  const [items, setItems] = useState<Item[]>();
  const [state, setState] = useState<{ busy?: boolean; hasMore?: boolean; error?: string }>({});

  const loadAfter = useCallback(
    async (last?: Item) => {
      setState({ busy: true, hasMore: last !== undefined });
      try {
        const paging = `limit=${PAGE}&before=${encodeURIComponent(last ? cursorOf(last) : "")}`;
        const page = await list<Item>(`${path}${path.includes("?") ? "&" : "?"}${paging}`);
        setItems((before = []) => (last ? [...before, ...page] : page));
        setState({ hasMore: page.length === PAGE });
      } catch (error) {
        setState({ error: messageOf(error) });
      }
    },
    [path, cursorOf],
  );
  useEffect(() => void loadAfter(), [loadAfter]);

  return { items, setItems, ...state, loadMore: () => loadAfter(items?.at(-1)) };
}
