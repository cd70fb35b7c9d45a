import { useEffect, useState } from "react";
import { Page } from "../../../components/layout";
import type { Workflow } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { go } from "../../../lib/route";
import { frontPage } from "../../../shared/recording";
import { canPick } from "../../picker/pick";
import { sendFile } from "../data";
import { EditorForm } from "./editor-form";
import { useUnsaved } from "./unsaved";

export const NEW = "new";

const EMPTY: Workflow = {
  id: NEW,
  name: "",
  version: 0,
  start_url: "",
  params: [],
  steps: [],
  created_at: "",
  updated_at: "",
};

/** The hub keeps no workflow without steps, so a new one lives in this browser until it is saved. */
export function NewWorkflow({ ownBrowserId }: { ownBrowserId?: string }) {
  const [inFront, setInFront] = useState("");
  const [edited = { ...EMPTY, start_url: inFront }, setEdited] = useUnsaved(EMPTY);
  useEffect(() => {
    if (canPick()) void frontPage().then((tab) => setInFront(tab?.url ?? ""));
  }, []);
  function leave(to: string) {
    setEdited(undefined);
    go(to);
  }
  async function save({ name, start_url, params, steps }: Workflow) {
    const file = JSON.stringify({ kind: "errand-workflow", format: 2, name, start_url, params, steps });
    leave(`workflows/${(await sendFile<Workflow>("/workflows/import", new Blob([file]))).id}`);
  }
  return (
    <Page title={t("flow.new")} hint={t("flow.new.hint")}>
      <EditorForm
        workflow={EMPTY}
        ownBrowserId={ownBrowserId}
        seen={{}}
        edited={edited}
        onEdited={setEdited}
        onSave={save}
        onCancel={() => leave("workflows")}
      />
    </Page>
  );
}
