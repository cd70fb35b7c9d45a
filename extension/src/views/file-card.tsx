import { Download, FileIcon, Image, Table2 } from "lucide-react";
import { useEffect, useState } from "react";
import { Button } from "../components/button";
import { Alert } from "../components/feedback";
import type { FileInfo } from "../gen/api/types.gen";
import { t } from "../i18n";
import { messageOf, request } from "../lib/api";
import { download } from "../lib/download";
import { useAction } from "../lib/use-action";
import { TablePreview } from "./table-preview";

/** A table, a screenshot or a download that an action made. */
export function FileCard({ file }: { file: FileInfo }) {
  const saving = useAction();
  const table = file.kind === "table";
  const formats = table ? ["csv", "xlsx", "json"] : [file.name.replace(/.*\./, "").slice(0, 5)];
  const Icon = table ? Table2 : file.kind === "screenshot" ? Image : FileIcon;
  return (
    <div className="my-1.5 max-w-md overflow-hidden rounded-xl border bg-card">
      {file.kind === "screenshot" && <Screenshot id={file.id} />}
      {table && <TablePreview id={file.id} />}
      <div className="flex flex-wrap items-center gap-1.5 p-2 pl-3">
        <Icon className="text-primary" />
        <span className="min-w-24 flex-1 truncate font-medium">{file.name}</span>
        <div className="flex flex-wrap gap-1.5">
          {formats.map((format) => (
            <Button
              key={format}
              size="small"
              icon={Download}
              aria-label={t("file.download", { name: file.name, format: format.toUpperCase() })}
              onClick={() => saving.run(() => download("GET", `/files/${file.id}${table ? `?format=${format}` : ""}`))}
            >
              {format.toUpperCase()}
            </Button>
          ))}
        </div>
      </div>
      <Alert className="rounded-none">{saving.error}</Alert>
    </div>
  );
}

function Screenshot({ id }: { id: string }) {
  const [{ url, error }, setState] = useState<{ url?: string; error?: string }>({});
  useEffect(() => {
    const made = request("GET", `/files/${id}`).then(async (response) => URL.createObjectURL(await response.blob()));
    made.then(
      (url) => setState({ url }),
      (error) => setState({ error: messageOf(error) }),
    );
    return () => void made.then(URL.revokeObjectURL, () => undefined);
  }, [id]);
  return url ? <img src={url} alt={t("file.screenshot")} className="w-full border-b" /> : <Alert>{error}</Alert>;
}
