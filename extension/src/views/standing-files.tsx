import { Download, Table2 } from "lucide-react";
import { Button } from "../components/button";
import { ConfirmButton } from "../components/dialog";
import { Alert } from "../components/feedback";
import { Card } from "../components/layout";
import type { Event, StandingFile } from "../gen/api/types.gen";
import { t } from "../i18n";
import { api } from "../lib/api";
import { download } from "../lib/download";
import { formatCount, formatTime, plural } from "../lib/format";
import { useAction } from "../lib/use-action";
import { useLive } from "../state/live";

const stale = ({ changed }: Event): boolean => changed === "standing_files";
const folded = (name: string): string => name.trim().toLowerCase();

/** The files that workflows append to, or only those with some names. It shows nothing while there are none. */
export function StandingFiles({ names }: { names?: string[] }) {
  const { reply, error } = useLive<{ items: StandingFile[] }>("/standing-files", stale);
  const files = reply?.items.filter(({ name }) => !names || names.map(folded).includes(folded(name))) ?? [];
  if (files.length === 0) return <Alert>{error}</Alert>;
  return (
    <>
      <div className="pt-2">
        <h2 className="font-semibold">{t("standing.title")}</h2>
        <p className="text-muted-foreground">{t("standing.hint")}</p>
      </div>
      <Card aria-label={t("standing.title")} className="space-y-0 divide-y overflow-hidden p-0">
        {files.map((file) => (
          <FileRow key={file.id} file={file} />
        ))}
      </Card>
    </>
  );
}

function FileRow({ file: { id, name, rows, updated_at } }: { file: StandingFile }) {
  const saving = useAction();
  const path = `/standing-files/${id}`;
  return (
    <div>
      <div className="flex flex-wrap items-center gap-2 px-3 py-2.5">
        <Table2 className="text-primary" />
        <div className="min-w-32 flex-1">
          <p className="font-medium wrap-anywhere">{name}</p>
          <p className="text-xs text-muted-foreground">
            {t(`standing.rows.${plural(rows)}`, { count: formatCount(rows) })} · {formatTime(updated_at)}
          </p>
        </div>
        <div className="flex gap-2">
          <Button
            size="small"
            icon={Download}
            busy={saving.busy}
            aria-label={t("standing.download.name", { name })}
            onClick={() => saving.run(() => download("GET", path))}
          >
            {t("standing.download")}
          </Button>
          <ConfirmButton
            label={t("remove")}
            title={t("list.remove", { name })}
            hint={t("standing.remove.hint")}
            onConfirm={() => api("DELETE", path)}
          />
        </div>
      </div>
      <Alert className="rounded-none">{saving.error}</Alert>
    </div>
  );
}
