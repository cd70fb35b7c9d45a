import { ScrollText } from "lucide-react";
import { useEffect } from "react";
import { Empty } from "../components/feedback";
import { Card, Page } from "../components/layout";
import { Paging } from "../components/paging";
import type { Action } from "../gen/api/types.gen";
import { t } from "../i18n";
import { usePages } from "../lib/use-pages";
import { onEvent } from "../state/hub";
import { upsert } from "../state/rows";
import { ActionRow } from "./action-row";

const cursorOf = (action: Action) => action.id;

export function Activity() {
  const pages = usePages("/activity", cursorOf);
  const { items, setItems } = pages;
  useEffect(
    () =>
      onEvent(({ action }) => {
        if (action) setItems((before) => before && upsert(before.toReversed(), action).reverse());
      }),
    [setItems],
  );
  return (
    <Page title={t("nav.activity")} hint={t("activity.hint")}>
      {items?.length === 0 && <Empty icon={ScrollText} title={t("activity.empty")} hint={t("activity.empty.hint")} />}
      <Card className="space-y-0 divide-y p-0 *:px-3 *:py-1 empty:hidden">
        {items?.map((action) => (
          <ActionRow key={action.id} action={action} logged />
        ))}
      </Card>
      <Paging pages={pages} />
    </Page>
  );
}
