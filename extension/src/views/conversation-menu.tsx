import { FileJson, FileText, Pencil, Trash2 } from "lucide-react";
import { Button } from "../components/button";
import { ConfirmDialog, Dialog } from "../components/dialog";
import { Alert } from "../components/feedback";
import { TextField } from "../components/field";
import { Menu } from "../components/menu";
import { t } from "../i18n";
import { api } from "../lib/api";
import { download } from "../lib/download";
import { useAction } from "../lib/use-action";
import { useKept } from "../state/kept";

export function ConversationMenu({ id, title }: { id: string; title: string }) {
  const path = `/conversations/${id}`;
  const [asking, setAsking] = useKept<"rename" | "delete">(path);
  const exporting = useAction();
  const exportAs = (format: string) => () => exporting.run(() => download("GET", `${path}/export?format=${format}`));
  const done = () => setAsking(undefined);
  return (
    <>
      <Menu
        label={t("history.options", { title })}
        busy={exporting.busy}
        items={[
          { label: t("history.rename"), icon: Pencil, onChoose: () => setAsking("rename") },
          { label: t("history.export", { format: "Markdown" }), icon: FileText, onChoose: exportAs("markdown") },
          { label: t("history.export", { format: "JSON" }), icon: FileJson, onChoose: exportAs("json") },
          { label: t("history.delete"), icon: Trash2, destructive: true, onChoose: () => setAsking("delete") },
        ]}
      />
      {asking === "rename" && <Rename path={path} title={title} onClose={done} />}
      {asking === "delete" && (
        <ConfirmDialog
          label={t("history.delete")}
          title={t("history.delete.title", { title })}
          hint={t("history.delete.hint")}
          onConfirm={() => api("DELETE", path)}
          onClose={done}
        />
      )}
      {exporting.error && (
        <Dialog title={t("history.export.failed")} onClose={exporting.reset}>
          {() => <Alert>{exporting.error}</Alert>}
        </Dialog>
      )}
    </>
  );
}

function Rename(props: { path: string; title: string; onClose: () => void }) {
  const [title, setTitle] = useKept(`${props.path}/title`, props.title);
  const { busy, error, submit } = useAction();
  return (
    <Dialog title={t("history.rename")} onClose={props.onClose}>
      {(close) => (
        <form className="space-y-4" onSubmit={submit(() => api("PATCH", props.path, { body: { title } }).then(close))}>
          <TextField
            label={t("name")}
            required
            pattern=".*\S.*"
            maxLength={200}
            value={title}
            onValue={setTitle}
            onFocus={({ target }) => target.select()}
          />
          <Alert>{error}</Alert>
          <div className="flex justify-end gap-2">
            <Button onClick={close}>{t("cancel")}</Button>
            <Button type="submit" variant="primary" busy={busy}>
              {t("save")}
            </Button>
          </div>
        </form>
      )}
    </Dialog>
  );
}
