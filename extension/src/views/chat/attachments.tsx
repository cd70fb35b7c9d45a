// Files that the next task may upload. The hub holds them, and the goal names them.
import { Paperclip, X } from "lucide-react";
import { useRef } from "react";
import { IconButton } from "../../components/button";
import type { FileInfo } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api, SLOW_MS } from "../../lib/api";
import { useComposing } from "../../state/chat";

const MAX_BYTES = 25 << 20;

export async function attach(chosen: File[]): Promise<void> {
  for (const body of chosen) {
    if (body.size > MAX_BYTES) throw new Error(t("chat.tooLarge", { name: body.name }));
    const file = await api<FileInfo>("POST", `/files?name=${encodeURIComponent(body.name)}`, {
      body,
      timeoutMs: SLOW_MS,
    });
    useComposing.setState(({ files }) => ({ files: [...files.filter(({ name }) => name !== file.name), file] }));
  }
}

function detach(id: string): void {
  useComposing.setState(({ files }) => ({ files: files.filter((file) => file.id !== id) }));
  // The goal no longer names the file, whether or not the hub can be told.
  void api("DELETE", `/files/${id}`).catch(() => undefined);
}

export function AttachButton({ busy, onFiles }: { busy: boolean; onFiles: (files: File[]) => void }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton
        label={t("chat.attach")}
        icon={Paperclip}
        busy={busy}
        onClick={() => busy || picker.current?.click()}
      />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </>
  );
}

export function Attachments() {
  const files = useComposing((composing) => composing.files);
  return (
    <ul className="flex flex-wrap gap-1.5 px-2 pt-2 empty:hidden">
      {files.map(({ id, name }) => (
        <li key={id} className="flex max-w-full items-center rounded-lg bg-muted pl-2.5 text-xs">
          <span className="truncate">{name}</span>
          <IconButton label={t("chat.detach", { name })} icon={X} className="size-7" onClick={() => detach(id)} />
        </li>
      ))}
    </ul>
  );
}
