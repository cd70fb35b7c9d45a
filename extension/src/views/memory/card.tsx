import { Pencil, Pin, PinOff } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../../components/button";
import { ConfirmButton } from "../../components/dialog";
import { Alert, Badge } from "../../components/feedback";
import { Card } from "../../components/layout";
import { Markdown } from "../../components/markdown";
import type { Hit, Span, UsedMemory } from "../../gen/api/types.gen";
import { language, t } from "../../i18n";
import { sayMemory } from "../../i18n/memory";
import { api } from "../../lib/api";
import { formatTime } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { useKept } from "../../state/kept";
import { undoReplacing } from "../../state/memory";
import { MemoryEditor } from "./editor";

const LONG_TEXT = 200;

/** A memory's kind, source and time. */
export function Provenance({ memory }: { memory: Hit | UsedMemory }) {
  const { type, url, sites, updated_at } = memory;
  return (
    <div className="flex min-w-0 flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted-foreground">
      <Badge tone={type === "preference" ? "accent" : "neutral"}>{t(`memory.${type}`)}</Badge>
      {url && /^https?:/.test(url) ? (
        <a href={url} title={url} target="_blank" rel="noreferrer" className="link truncate">
          {sites.join(", ")}
        </a>
      ) : (
        sites.join(", ")
      )}
      <time dateTime={updated_at}>{formatTime(updated_at)}</time>
    </div>
  );
}

/** A preference is the user's own sentence. The rest is what models write, which is Markdown. */
export function MemoryText({ memory: { type, text } }: { memory: Hit | UsedMemory }) {
  return type === "preference" ? (
    <p className="whitespace-pre-wrap">{text}</p>
  ) : (
    <Markdown text={sayMemory(text, language)} />
  );
}

/** A snippet is cut from the middle of its text, so it cannot be rendered as Markdown. */
const markdownMarks = /\*\*|`+|^#{1,6} |^\|[-:| ]+$\n?/gm;

function Highlighted({ spans, plain }: { spans: Span[]; plain: boolean }) {
  let offset = 0;
  const pieces = spans.map(({ text, match }) => {
    offset += text.length;
    if (!match) return plain ? text : text.replace(markdownMarks, "");
    return (
      <mark key={offset} className="rounded-sm bg-accent font-medium text-accent-foreground">
        {text}
      </mark>
    );
  });
  return <p className="whitespace-pre-wrap">{pieces}</p>;
}

function Replaced({ id, text }: { id: string; text: string }) {
  const undoing = useAction();
  return (
    <div className="space-y-2 rounded-lg bg-muted p-2">
      <p className="whitespace-pre-line text-xs">{t("memory.replaces", { text })}</p>
      <div className="flex flex-wrap gap-2">
        <Button size="small" onClick={() => undoing.run(() => undoReplacing(id))}>
          {t("memory.undo")}
        </Button>
        <Button size="small" onClick={() => undoing.run(() => undoReplacing(id, true))}>
          {t("memory.keepBoth")}
        </Button>
      </div>
      <Alert>{undoing.error}</Alert>
    </div>
  );
}

export function MemoryCard({ memory }: { memory: Hit }) {
  const { id, title, text, snippet, pinned, replaces } = memory;
  const keptAs = `memory ${id}`;
  const [editing, setEditing] = useKept<true>(keptAs);
  const [whole, setWhole] = useState(false);
  const pinning = useAction();
  const long = !whole && (text.length > LONG_TEXT || text.split("\n").length > 5);
  // A snippet is cut from the stored text, so it would show the hub's line in English.
  const highlights = snippet && sayMemory(text, language) === text;
  return (
    <Card className="space-y-2 p-3">
      <Provenance memory={memory} />
      {title && <h2 className="line-clamp-2 font-medium">{title}</h2>}
      {highlights && (long || text.length <= LONG_TEXT) ? (
        <Highlighted spans={snippet} plain={memory.type === "preference"} />
      ) : (
        <div className={long ? "max-h-36 overflow-hidden mask-b-from-28 mask-b-to-36" : undefined}>
          <MemoryText memory={memory} />
        </div>
      )}
      {replaces && <Replaced id={id} text={replaces} />}
      <Alert>{pinning.error}</Alert>
      <div className="flex items-center justify-end gap-1">
        {long && (
          <button type="button" className="link mr-auto text-[13px]" onClick={() => setWhole(true)}>
            {t("memory.whole")}
          </button>
        )}
        <IconButton
          label={t(pinned ? "memory.unpin" : "memory.pin")}
          icon={pinned ? PinOff : Pin}
          busy={pinning.busy}
          className={pinned ? "bg-accent text-accent-foreground" : undefined}
          onClick={() => pinning.run(() => api("PATCH", `/memories/${id}`, { body: { pinned: !pinned } }))}
        />
        <IconButton label={t("edit")} icon={Pencil} onClick={() => setEditing(true)} />
        <ConfirmButton
          label={t("memory.delete")}
          title={t("memory.delete.title")}
          hint={t("memory.delete.hint")}
          onConfirm={() => api("DELETE", `/memories/${id}`)}
        />
      </div>
      {editing && <MemoryEditor keptAs={keptAs} memory={memory} onClose={() => setEditing(undefined)} />}
    </Card>
  );
}
